// Makes far more garbage than the memory limit, in the shapes that are hardest to collect, and prints
// sums that any lost or misplaced object would change.
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

final class Garbage {
    private record Link(int value, Link next) { }

    private Garbage() { }

    public static void main(String[] arguments) {
        System.out.println(manySmallSurvivors());
        System.out.println(longChain());
        System.out.println(nestedArrays());
        System.out.println(caughtMistakes());
        System.out.println(changingTable());
        System.out.println(largeArraysBeside(new byte[24 << 20]));
    }

    private static long manySmallSurvivors() {
        List<Integer> kept = new ArrayList<>();
        Integer[] briefly = new Integer[2];
        for (int number = 1000; number < 500_000; number++) {
            kept.add(number);
            briefly[number % 2] = -number;
        }
        return kept.stream().mapToLong(number -> number).sum() + briefly[0];
    }

    private static long longChain() {
        Link chain = null;
        for (int value = 0; value < 500_000; value++) chain = new Link(value, chain);
        long sum = 0;
        for (; chain != null; chain = chain.next()) sum = sum * 31 + chain.value();
        return sum;
    }

    private static long nestedArrays() {
        long sum = 0;
        long[][][] previous = new long[1][1][1];
        for (int size = 1; size < 200; size++) {
            long[][][] cube = new long[size][7][9];
            cube[size - 1][6][8] = previous[previous.length - 1][previous[0].length - 1][0] + size;
            cube[size - 1][6][0] = sum;
            sum += cube[size - 1][6][8] % 1000;
            previous = cube;
        }
        return sum;
    }

    private static long caughtMistakes() {
        int[] none = {};
        long sum = 0;
        for (int step = 0; step < 200_000; step++) {
            Link kept = new Link(step, null);
            try {
                sum += step % 2 == 0 ? none[step] : kept.next().value();
            } catch (NullPointerException thrown) {
                sum += kept.value();
            } catch (IndexOutOfBoundsException thrown) {
                sum -= new Link(1, kept).next().value() / 2;
            }
        }
        return sum;
    }

    private static long changingTable() {
        Random random = new Random(1);
        Map<Integer, String> table = new HashMap<>();
        long sum = 0;
        for (int step = 0; step < 300_000; step++) {
            String old = table.put(random.nextInt() & 0x7FFF, "value " + step);
            if (old != null) sum += old.hashCode();
        }
        return sum;
    }

    private static long largeArraysBeside(byte[] kept) {
        for (int round = 0; round < 40; round++) {
            int[] large = new int[1 << 20];
            large[round] = round;
            kept[round] += (byte) large[round];
        }
        return kept[39];
    }
}

// Everyday Java. A bot that runs it must print what the JVM prints.
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

final class Ordinary {
    private enum Suit { PINE, PLUM }

    private record Card(int month, Suit suit) { }

    // Not final, so that no compiler can work the answers out beforehand.
    private static int zero;

    private Ordinary() { }

    public static void main(String[] arguments) {
        library();
        mended();
        arithmetic();
        exceptions();
    }

    private static void library() {
        List<Card> cards = new ArrayList<>();
        for (int month = 1; month <= 5; month++) cards.add(new Card(month, Suit.values()[month % 2]));
        cards.sort(Comparator.comparing(Card::suit).thenComparing(card -> -card.month()));
        System.out.println(cards + " " + cards.get(0).equals(new Card(4, Suit.PINE)));
        Map<Integer, Integer> counts = new HashMap<>();
        IntStream.range(0, 100).forEach(number -> counts.merge(number % 7, 1, Integer::sum));
        System.out.println(new TreeMap<>(counts));
        System.out.println(cards.stream().map(card -> "" + card.month()).collect(Collectors.joining("+")));
        var queue = new PriorityQueue<>(new ArrayDeque<>(List.of(3, 1, 2)));
        System.out.println(queue.poll() + " " + Collections.max(queue));
        System.out.println(String.format(Locale.ROOT, "%5.2f|%-4s|%03d|%x|%b", Math.PI, "섯다", 7, 255, true));
        System.out.printf("%d%% of %,d%n%+.1f%n", 5, 1234567, 0.25f);
        for (double number : new double[] {0, -0.004, 9.995, 1234567.891, -1e-12, 1e21, Double.NaN}) {
            System.out.printf("%1$f|%1$5.2f|%1$,012.1f|%1$(.0f|%1$ .3e|%1$-12.1E|%n", number);
        }
        Random random = new Random(42);
        System.out.println(random.nextInt() + " " + random.nextLong() + " " + random.nextDouble());
        System.out.println(random.nextInt(100) + " " + random.nextInt(64) + " " + random.nextBoolean());
        System.out.println(BigInteger.valueOf(3).pow(80) + " " + Arrays.toString("a, b,c".split(",\\s*")));
        System.out.println(Arrays.deepToString(new long[2][1][2]));
        System.out.println(0.1f + " " + 1e-5 + " " + 100.0 / 3);
    }

    private static void mended() {
        System.out.println(Arrays.toString(new long[] {1, 2, -1}.clone())
                + Arrays.toString(new double[] {1.5, 2.5, 3.5}.clone())
                + Arrays.toString(new float[] {1.5f}.clone())
                + Arrays.toString(new byte[] {1, 2, 3}.clone())
                + Arrays.toString(new short[] {4, 5, 6}.clone())
                + Arrays.toString(new boolean[] {true, false, true}.clone())
                + Arrays.toString(new char[] {'a', 'b', 'c'}.clone())
                + Arrays.deepToString(new int[][] {{1}, {2, 3}}.clone()));
        for (double number : new double[] {-2.5, -0.5, 0.49999999999999994, 2.5, 1e-20, 27, 710, 1e300}) {
            System.out.println(Math.round(number) + " " + Math.round((float) number) + " " + Math.rint(number)
                    + " " + (float) Math.tanh(number) + " " + (float) Math.log1p(Math.abs(number)));
        }
        System.out.println(Math.cbrt(27) + " " + Math.log10(1000) + " " + (Math.hypot(1e300, 1e300) < 2e300));
        System.out.println(Stream.of(1, 1, 2, 1, 3).distinct().skip(1).toList() + " "
                + IntStream.of(1, 1, 2, 1).distinct().skip(1).sum() + " "
                + IntStream.of(1, 1, 2, 1).asLongStream().distinct().skip(1).sum() + " "
                + IntStream.of(1, 1, 2, 1).asDoubleStream().distinct().skip(1).sum());
        for (String text : List.of("", "123", ",a,,b,,", ",")) {
            for (int limit : new int[] {-1, 0, 2}) {
                System.out.print(List.of(text.split("", limit)) + "" + List.of(text.split(",", limit)));
            }
            System.out.println(text.split(",").length);
        }
        for (int turns = 0; turns < 12; turns++) {
            ArrayDeque<Integer> deque = new ArrayDeque<>(List.of(1, 2, 3, 4, 5, 6, 7));
            for (int turn = 0; turn < turns; turn++) deque.add(deque.remove());
            deque.removeIf(number -> number % 3 == 0);
            for (var back = deque.descendingIterator(); back.hasNext();) {
                if (back.next() % 4 == 1) back.remove();
            }
            deque.remove(4);
            System.out.print(deque);
        }
        Long two = 2L + zero;
        System.out.printf("%b %d%% %<d %3$s%n", two == Long.valueOf(2), 5, "a");
    }

    private static void arithmetic() {
        System.out.println(Integer.MAX_VALUE + (zero + 1) + " " + Integer.MIN_VALUE / (zero - 1));
        System.out.println(Long.MIN_VALUE % (zero - 1) + " " + -7 / (zero + 2) + " " + -7 % (zero + 2));
        System.out.println((1 << zero + 33) + " " + (1L << zero + 65) + " " + (-1 >>> zero - 1));
        System.out.println((int) (1e30 + zero) + " " + (long) (zero / 0.0) + " " + (byte) (zero + 200));
    }

    private static void exceptions() {
        int[] none = new int[zero];
        Object text = "text";
        List<Supplier<Object>> mistakes = List.of(
                () -> 1 / zero, () -> 1L % zero, () -> Math.floorMod(1, zero), () -> none[0],
                () -> new int[zero - 1], () -> new int[2][zero - 1], () -> (Integer) text,
                () -> new HashMap<String, String>().get("").length(), () -> Integer.parseInt("x"),
                () -> new ArrayDeque<Integer>().pop(), () -> "abc".charAt(zero + 3));
        for (Supplier<Object> mistake : mistakes) {
            try {
                System.out.println("no exception: " + mistake.get());
            } catch (IndexOutOfBoundsException thrown) {
                System.out.println("out of bounds");
            } catch (RuntimeException thrown) {
                System.out.println(thrown.getClass().getName());
            }
        }
        int steps = 0;
        try (AutoCloseable resource = () -> System.out.println("closed")) {
            try {
                steps += resource == text ? 0 : 1;
                throw new IllegalStateException("inner");
            } finally {
                steps++;
            }
        } catch (Exception thrown) {
            System.out.println(thrown.getMessage() + " after " + steps);
        }
    }
}

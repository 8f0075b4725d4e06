package sutdahost;

import java.util.function.ToIntFunction;

/** What stands in for the host in a unit test. The arena never asks it. */
public final class StandIn {
    /** Nothing meters a JVM, so asking must cost something for a timed search to end. */
    private static final long PRICE_OF_ASKING = 10_000;
    private static final long PRICE_OF_SCORE = 100_000;

    private static long fuel = 100_000_000;
    private static ToIntFunction<String> judge;

    private StandIn() { }

    /**
     * Sets the fuel that is left. It starts at 100 million, and falls only by 10,000 for each
     * Host.fuelLeft and 100,000 for each Combo.score.
     */
    public static void setFuel(long left) {
        fuel = left;
    }

    /** Sets what Combo.score says of nine letters from a to z. */
    public static void setScore(ToIntFunction<String> score) {
        judge = score;
    }

    /** What Combo.score does in a unit test. */
    public static int score(String word) {
        if (judge == null) {
            throw new IllegalStateException("a unit test must call StandIn.setScore before Combo.score");
        }
        spend(PRICE_OF_SCORE);
        return word.matches("[a-z]{9}") ? judge.applyAsInt(word) : 0;
    }

    static long fuelLeft() {
        return spend(PRICE_OF_ASKING);
    }

    private static long spend(long price) {
        long before = fuel;
        fuel = Math.max(0, fuel - price);
        return before;
    }
}

package sutdahost.patches;

final class RandomPatch {
    private RandomPatch() { }

    private native int next(int bits);

    /** As Java specifies it, so that a seed gives the numbers that it gives on a JVM. */
    public int nextInt(int bound) {
        if (bound <= 0) throw new IllegalArgumentException("bound must be positive");
        if ((bound & -bound) == bound) return (int) ((long) bound * next(31) >> 31);
        while (true) {
            int drawn = next(31);
            int number = drawn % bound;
            boolean isInLastPartialRange = drawn - number > Integer.MAX_VALUE - (bound - 1);
            if (!isInLastPartialRange) return number;
        }
    }
}

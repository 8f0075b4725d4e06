package sutdahost.glue;

/** What Java promises and C leaves undefined. The compiler puts calls to these in their place. */
public final class Checks {
    private Checks() { }

    public static int divide(int dividend, int divisor) {
        if (divisor == 0) throw byZero();
        return divisor == -1 ? -dividend : dividend / divisor;
    }

    public static long divide(long dividend, long divisor) {
        if (divisor == 0) throw byZero();
        return divisor == -1 ? -dividend : dividend / divisor;
    }

    public static int remainder(int dividend, int divisor) {
        if (divisor == 0) throw byZero();
        return divisor == -1 ? 0 : dividend % divisor;
    }

    public static long remainder(long dividend, long divisor) {
        if (divisor == 0) throw byZero();
        return divisor == -1 ? 0 : dividend % divisor;
    }

    public static void arraySize(int size) {
        if (size < 0) throw new NegativeArraySizeException(String.valueOf(size));
    }

    public static void throwOutOfBounds() {
        throw new ArrayIndexOutOfBoundsException();
    }

    public static void throwWrongClass() {
        throw new ClassCastException();
    }

    public static void throwNull() {
        throw new NullPointerException();
    }

    private static ArithmeticException byZero() {
        return new ArithmeticException("/ by zero");
    }
}

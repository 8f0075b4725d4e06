package sutdahost;

/**
 * What the host offers in every game. System.out reaches the log too. In a unit test a
 * {@link StandIn} answers.
 */
public final class Host {
    private Host() { }

    /** Adds one entry to the bot's log. */
    public static void log(String text) {
        System.out.println(text);
    }

    /** The fuel that the running hook may still spend. One unit is one nanosecond on the clock. */
    public static long fuelLeft() {
        return StandIn.fuelLeft();
    }

    /**
     * The parameter of {@code BOT@NAME=VALUE} with this name, or the fallback if none was given.
     * The fallback's type decides how the text is read. A value that does not fit is a crash fault.
     */
    public static double param(String name, double fallback) {
        Parameter given = Parameter.named(name);
        return given == null ? fallback : given.real(Double.MAX_VALUE);
    }

    /** Like {@link #param(String, double)}. */
    public static float param(String name, float fallback) {
        Parameter given = Parameter.named(name);
        return given == null ? fallback : (float) given.real(Float.MAX_VALUE);
    }

    /** Like {@link #param(String, double)}, for a whole number. A value such as 2.6 is rounded. */
    public static int param(String name, int fallback) {
        Parameter given = Parameter.named(name);
        return given == null ? fallback : (int) given.whole(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    /** Like {@link #param(String, int)}. */
    public static long param(String name, long fallback) {
        Parameter given = Parameter.named(name);
        return given == null ? fallback : given.whole(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    /** Like {@link #param(String, double)}, for true, false, 1 or 0. */
    public static boolean param(String name, boolean fallback) {
        Parameter given = Parameter.named(name);
        return given == null ? fallback : given.isTrue();
    }

    /** Like {@link #param(String, double)}, for text. */
    public static String param(String name, String fallback) {
        Parameter given = Parameter.named(name);
        return given == null ? fallback : given.text();
    }
}

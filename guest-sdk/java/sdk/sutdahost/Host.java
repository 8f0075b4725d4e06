package sutdahost;

/** What the host offers in every game. System.out reaches the log too. */
public final class Host {
    private Host() { }

    /** Adds one entry to the bot's log. */
    public static native void log(String text);

    /** The fuel that the running hook may still spend. One unit is one nanosecond on the clock. */
    public static native long fuelLeft();
}

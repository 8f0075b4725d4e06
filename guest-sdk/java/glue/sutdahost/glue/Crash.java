package sutdahost.glue;

/** Turns an exception that nothing caught into a fault. */
public final class Crash {
    private static final int SHOWN_FRAMES = 6;
    private static final int SHOWN_CAUSES = 3;
    private static final String[] NOT_AUTHORS = {"java.", "org.teavm.", "org.threeten.", "sutdahost."};

    private Crash() { }

    /** Does not return. */
    public static void report(Throwable uncaught) {
        Throwable thrown = Caught.of(uncaught);
        StringBuilder frames = new StringBuilder();
        String place = "";
        int line = 0;
        int shown = 0;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (!isAuthors(frame) || shown++ >= SHOWN_FRAMES) continue;
            String where = " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
            frames.append("\n  at " + frame.getClassName() + "." + frame.getMethodName() + where);
            if (line == 0) {
                place = where;
                line = frame.getLineNumber();
            }
        }
        Throwable cause = thrown.getCause();
        for (int count = 0; cause != null && count < SHOWN_CAUSES; count++) {
            frames.append("\ncaused by " + described(cause));
            cause = cause.getCause();
        }
        Abi.crash("threw " + described(thrown) + place + frames, line);
    }

    private static String described(Throwable thrown) {
        String message = thrown.getMessage();
        return thrown.getClass().getName() + (message == null ? "" : ": " + message);
    }

    private static boolean isAuthors(StackTraceElement frame) {
        for (String start : NOT_AUTHORS) {
            if (frame.getClassName().startsWith(start)) return false;
        }
        return frame.getLineNumber() > 0 && !frame.getClassName().contains("SutdaHostEntry");
    }
}

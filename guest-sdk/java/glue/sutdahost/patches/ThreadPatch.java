package sutdahost.patches;

import sutdahost.glue.Machine;

final class ThreadPatch {
    private ThreadPatch() { }

    /** TeaVM's waits in an event loop, which a hook does not have. */
    static void sleep(long millis) {
        if (millis < 0) throw new IllegalArgumentException("timeout value is negative");
        Machine.sleep(millis);
    }
}

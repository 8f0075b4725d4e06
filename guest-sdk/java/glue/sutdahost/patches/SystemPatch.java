package sutdahost.patches;

import sutdahost.glue.Machine;

final class SystemPatch {
    private SystemPatch() { }

    static void exit(int status) {
        Machine.exit(status);
    }
}

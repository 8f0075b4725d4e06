package sutdahost.patches;

import sutdahost.glue.Abi;

/** The bodies for the arena. The SDK's own are for unit tests, and need nothing from TeaVM. */
final class HostPatch {
    private HostPatch() { }

    static void log(String text) {
        Abi.log(String.valueOf(text));
    }

    static long fuelLeft() {
        return Abi.fuelLeft();
    }
}

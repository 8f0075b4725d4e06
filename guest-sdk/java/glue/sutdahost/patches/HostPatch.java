package sutdahost.patches;

import sutdahost.glue.Abi;

/** The bodies are here so that the SDK that an author sees needs nothing from TeaVM. */
final class HostPatch {
    private HostPatch() { }

    static void log(String text) {
        Abi.log(String.valueOf(text));
    }

    static long fuelLeft() {
        return Abi.fuelLeft();
    }
}

package sutdahost.patches;

import sutdahost.glue.Abi;
import sutdahost.glue.Environment;

/** See {@link HostPatch}. */
final class ParameterPatch {
    private ParameterPatch() { }

    /** An exception could be caught. */
    static void crash(String message) {
        Abi.crash(message, 0);
    }

    /** TeaVM's parseDouble lets a long exponent wrap round. */
    static double parse(String text) {
        return Environment.number(text);
    }
}

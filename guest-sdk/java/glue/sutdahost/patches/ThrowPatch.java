package sutdahost.patches;

import sutdahost.glue.Checks;

/** TeaVM makes these exceptions where the collector cannot see them, and so may free one half made. */
final class ThrowPatch {
    private ThrowPatch() { }

    static void throwArrayIndexOutOfBoundsException() {
        Checks.throwOutOfBounds();
    }

    static void throwClassCastException() {
        Checks.throwWrongClass();
    }

    static void throwNullPointerException() {
        Checks.throwNull();
    }
}

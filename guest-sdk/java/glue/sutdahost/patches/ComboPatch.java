package sutdahost.patches;

import sutdahost.glue.ComboHooks;

/** See {@link HostPatch}. */
final class ComboPatch {
    private ComboPatch() { }

    static int score(String word) {
        return ComboHooks.score(word);
    }
}

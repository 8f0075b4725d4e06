package sutdahost.patches;

import org.teavm.runtime.Arrays;
import org.teavm.runtime.RuntimeClass;
import org.teavm.runtime.RuntimeObject;

final class ObjectPatch {
    private ObjectPatch() { }

    private static native RuntimeObject originalCloneLowLevel(RuntimeObject object);

    /** TeaVM copies four bytes for each element of any array. */
    static RuntimeObject cloneLowLevel(RuntimeObject object) {
        boolean isArray = RuntimeClass.getClass(object).itemType != null;
        return isArray ? Arrays.copy(object) : originalCloneLowLevel(object);
    }

    /** With one thread a lock has nothing to do, and TeaVM's locks do not survive a collection. */
    static void monitorEnterSync(Object lock) { }

    static void monitorExitSync(Object lock) { }
}

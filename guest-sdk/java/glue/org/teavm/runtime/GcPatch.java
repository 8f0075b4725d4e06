package org.teavm.runtime;

/**
 * Keeps TeaVM's tracing, and puts {@link Heap} in place of the rest. TeaVM's own collector sweeps all
 * garbage in one pause, grows with no thought of a limit, and overruns its tables when many small
 * objects survive.
 */
final class GcPatch {
    static {
        GC.isFullGC = true;
    }

    private GcPatch() { }

    private static native void mark();

    private static native boolean markObjectData(RuntimeObject object);

    private static native int objectSize(RuntimeObject object, RuntimeClass type);

    private static native void processReferences();

    private static native void processStringPool();

    static RuntimeObject alloc(int size) {
        RuntimeObject room = Heap.take(size);
        if (room != null) return room;
        collectGarbage();
        return Heap.takeOrGrow(size);
    }

    static void collectGarbage() {
        Heap.unmarkAll();
        mark();
        processReferences();
        processStringPool();
    }

    static void collectGarbageFull() {
        collectGarbage();
    }

    static int getFreeMemory() {
        return Heap.freeBytes();
    }

    static boolean isMarked(RuntimeObject object) {
        return Heap.isMarked(object);
    }

    static void mark(RuntimeObject root) {
        enqueueMark(root);
        for (RuntimeObject next = Heap.nextMarked(); next != null; next = Heap.nextMarked()) {
            markObjectData(next);
        }
    }

    static boolean enqueueMark(RuntimeObject object) {
        if (!Heap.isMarked(object)) Heap.mark(object, objectSize(object, RuntimeClass.getClass(object)));
        return false;
    }

    static void markFromOldGeneration() { }

    static void makeInvalid(RuntimeObject object) { }

    static void fixHeap() { }

    static void tryShrink() { }
}

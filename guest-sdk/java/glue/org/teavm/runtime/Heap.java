package org.teavm.runtime;

import org.teavm.interop.Import;
import org.teavm.interop.Unmanaged;

/** What runtime/heap.c offers. */
@Unmanaged
final class Heap {
    private Heap() { }

    /** Null if it is time to collect. */
    @Import(name = "java_heap_take")
    static native RuntimeObject take(int bytes);

    /** For just after a collection. */
    @Import(name = "java_heap_take_or_grow")
    static native RuntimeObject takeOrGrow(int bytes);

    @Import(name = "java_heap_free_bytes")
    static native int freeBytes();

    @Import(name = "java_heap_unmark_all")
    static native void unmarkAll();

    @Import(name = "java_heap_is_marked")
    static native boolean isMarked(RuntimeObject object);

    @Import(name = "java_heap_mark")
    static native void mark(RuntimeObject object, int bytes);

    /** Each marked object once, then null. */
    @Import(name = "java_heap_next_marked")
    static native RuntimeObject nextMarked();
}

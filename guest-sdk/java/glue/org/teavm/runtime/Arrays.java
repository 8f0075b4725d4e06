package org.teavm.runtime;

import org.teavm.interop.Address;
import org.teavm.interop.StaticInit;
import org.teavm.interop.Unmanaged;

/** The layout of arrays, for the patches that make and copy them. */
@Unmanaged
@StaticInit
public final class Arrays {
    private static final int HEADER_BYTES = 12;
    private static final int WORD = 4;
    /** Each row is an object of its own, so it must start on one of the heap's granules. */
    private static final int GRANULE = 8;
    /** The collector keeps sizes in an int. */
    private static final long MOST_BYTES = 1 << 30;

    private Arrays() { }

    static long bytes(RuntimeClass type, int length) {
        int item = RuntimeClass.isPrimitive(type.itemType) ? type.itemType.size : WORD;
        int header = item > WORD ? HEADER_BYTES + WORD : HEADER_BYTES;
        return header + (long) item * length + GRANULE - 1 & -GRANULE;
    }

    static long nestedBytes(RuntimeClass type, Address lengths, int depth) {
        int length = lengths.getInt();
        if (depth == 1 || length == 0) return bytes(type, length);
        long row = nestedBytes(type.itemType, lengths.add(WORD), depth - 1);
        return row > MOST_BYTES ? row : bytes(type, length) + row * length;
    }

    public static RuntimeObject copy(RuntimeObject object) {
        RuntimeClass type = RuntimeClass.getClass(object);
        RuntimeArray array = object.toAddress().toStructure();
        int bytes = (int) bytes(type, array.size);
        Address room = GC.alloc(bytes).toAddress();
        Address.moveMemoryBlock(object.toAddress(), room, bytes);
        RuntimeObject copy = room.toStructure();
        copy.classReference = type.pack();
        copy.hashCode = 0;
        return copy;
    }

    static Address take(long bytes) {
        if (bytes > MOST_BYTES) GC.outOfMemory();
        Address room = GC.alloc((int) bytes).toAddress();
        Address.fillZero(room, (int) bytes);
        return room;
    }

    static void start(Address room, RuntimeClass type, int length) {
        RuntimeArray array = room.toStructure();
        array.classReference = type.pack();
        array.size = length;
    }

    /** Returns the address just after the last row. */
    static Address startNested(Address room, RuntimeClass type, Address lengths, int depth) {
        int length = lengths.getInt();
        start(room, type, length);
        Address next = room.add((int) bytes(type, length));
        for (int row = 0; depth > 1 && row < length; row++) {
            room.add(HEADER_BYTES + row * WORD).putAddress(next);
            next = startNested(next, type.itemType, lengths.add(WORD), depth - 1);
        }
        return next;
    }
}

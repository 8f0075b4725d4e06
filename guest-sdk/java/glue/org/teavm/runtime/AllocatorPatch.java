package org.teavm.runtime;

import org.teavm.interop.Address;

/**
 * TeaVM lets an array's size in bytes overflow, and may collect the outer part of a nested array
 * while it makes the rows. Here a nested array takes all its room at once.
 */
final class AllocatorPatch {
    private AllocatorPatch() { }

    static Address allocateArray(RuntimeClass type, int length) {
        Address room = Arrays.take(Arrays.bytes(type, length));
        Arrays.start(room, type, length);
        return room;
    }

    static RuntimeArray allocateMultiArray(RuntimeClass type, Address lengths, int depth) {
        Address room = Arrays.take(Arrays.nestedBytes(type, lengths, depth));
        Arrays.startNested(room, type, lengths, depth);
        return room.toStructure();
    }
}

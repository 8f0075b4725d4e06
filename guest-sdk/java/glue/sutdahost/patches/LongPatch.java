package sutdahost.patches;

import sutdahost.glue.SmallLongs;

final class LongPatch {
    private LongPatch() { }

    private static native Long originalValueOf(long value);

    /** Java promises one object for each small number. */
    static Long valueOf(long value) {
        if (value != (byte) value) return originalValueOf(value);
        int index = (int) value - Byte.MIN_VALUE;
        if (SmallLongs.BOXES[index] == null) SmallLongs.BOXES[index] = originalValueOf(value);
        return SmallLongs.BOXES[index];
    }
}

package sutdahost.glue;

/** It holds what LongPatch needs, since a patch cannot add a field. */
public final class SmallLongs {
    public static final Long[] BOXES = new Long[1 << Byte.SIZE];

    private SmallLongs() { }
}

package sutdahost.patches;

final class DequePatch {
    private Object[] array;
    private int head;

    private DequePatch() { }

    /** TeaVM's iterators lose their place if later elements move, so only earlier ones do. */
    boolean removeAt(int index) {
        for (int at = index; at != head;) {
            int before = (at == 0 ? array.length : at) - 1;
            array[at] = array[before];
            at = before;
        }
        array[head] = null;
        head = head + 1 == array.length ? 0 : head + 1;
        return false;
    }
}

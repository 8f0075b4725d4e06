package sutdahost.glue;

/**
 * TeaVM adds its own checks after it has dropped the methods that seem unused, so it must be shown
 * that their exceptions can reach a handler.
 */
public final class Caught {
    /** Always 0, which TeaVM cannot tell. */
    private static int pretence;
    private static final Throwable PRETENDED = switch (pretence) {
        case 1 -> new ArrayIndexOutOfBoundsException();
        case 2 -> new ClassCastException();
        case 3 -> new NullPointerException();
        default -> null;
    };

    private Caught() { }

    /** Returns its argument. */
    public static Throwable of(Throwable thrown) {
        return PRETENDED == null ? thrown : PRETENDED;
    }
}

package sutdahost.sutda;

/** What happens to a raise that the opponent cannot pay. */
public enum Rules {
    CLASSIC,
    TABLE_STAKES;

    /** The host sets it before the first hook. */
    static Rules inPlay = CLASSIC;
}

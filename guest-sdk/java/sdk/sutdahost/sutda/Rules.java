package sutdahost.sutda;

/** What happens to a raise that the opponent cannot pay. */
public enum Rules {
    CLASSIC,
    TABLE_STAKES;

    /** The host sets it before the first hook. */
    static Rules inPlay = CLASSIC;

    /** In a unit test, sets the rules that {@link TurnStart#call} goes by. They start as classic. */
    public static void setInPlay(Rules rules) {
        inPlay = rules;
    }
}

package sutdahost.combo;

/** The host's judge of words. */
public final class Combo {
    public static final int WORD_LENGTH = 9;

    private Combo() { }

    /** What the word scores on this turn's table, at a price of 100,000 fuel. */
    public static native int score(String word);
}

package sutdahost.combo;

import sutdahost.StandIn;

/** The host's judge of words. */
public final class Combo {
    public static final int WORD_LENGTH = 9;

    private Combo() { }

    /** What the word scores on this turn's table, at a price of 100,000 fuel. */
    public static int score(String word) {
        return StandIn.score(word);
    }
}

/** A Numfield bot: extend it. wit/numfield.wit documents the hooks. */
abstract class Strategy {
    /** The game ends after this many turns. */
    int maxSteps;
    /** The highest legal bet. The lowest is 0. */
    int maxPlayableNumber;
    /** What the bank adds to every pot. */
    int stepBonus;
    /** The number of players, you included, and so the length of both arrays in {@link #turn}. */
    int opponents;

    /** The host calls it, to fill in the fields. */
    public final void init(int steps, int highestBet, int bonus, int players) {
        maxSteps = steps;
        maxPlayableNumber = highestBet;
        stepBonus = bonus;
        opponents = players;
        priv_init();
    }

    /** Called once, before the first bet. */
    void priv_init() { }

    /** Chooses the first bet. */
    public abstract int initial_turn();

    /** Chooses each later bet. Index 0 of both arrays is you, and the first turnNo is 1. */
    public abstract int turn(int[] lastTurns, int[] scores, int carryOver, int turnNo);

    /** Called last. */
    public void destroy() { }

    /** Never called. It is here so that a strategy that overrides it compiles. */
    public void show() { }

    /** Never called, like {@link #show}. */
    public void hide() { }
}

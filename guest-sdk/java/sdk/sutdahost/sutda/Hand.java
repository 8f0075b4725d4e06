package sutdahost.sutda;

/** Two cards from 1 to 20. The opponent sees the open one. */
public record Hand(int open, int hidden) {
    private static final int DECK = 20;
    private static final int UNSEEN = 17;
    private static final int KIND = 1000;

    /**
     * Higher for the stronger hand. The thousands give the kind: 0 to 9 kkeut, 10 to 19 ttaeng,
     * 20 to 22 gwang-ttaeng.
     */
    public int rank() {
        return rank(open, hidden);
    }

    private static int rank(int first, int second) {
        int low = Math.min(first, second);
        int high = Math.max(first, second);
        if (low == 3 && high == 8) return 22 * KIND;
        if (low == 1 && high == 8) return 21 * KIND;
        if (low == 1 && high == 3) return 20 * KIND;
        if (high - low == 10) return (9 + low) * KIND;
        int topFace = Math.max((low - 1) % 10, (high - 1) % 10) + 1;
        return (low + high) % 10 * KIND + topFace * DECK + high;
    }

    /** Such as "9 kkeut". */
    public String name() {
        if (Math.min(open, hidden) < 1 || Math.max(open, hidden) > DECK) return "unknown";
        int kind = rank() / KIND;
        return switch (kind) {
            case 20 -> "1-3 gwang-ttaeng";
            case 21 -> "1-8 gwang-ttaeng";
            case 22 -> "3-8 gwang-ttaeng";
            default -> kind < 10 ? kind + " kkeut" : kind - 9 + " ttaeng";
        };
    }

    /** How many of the 17 unseen cards, as the opponent's second card, the hand would beat. */
    public int wins(int opCard) {
        int rank = rank();
        int wins = 0;
        for (int card = 1; card <= DECK; card++) {
            boolean isUnseen = card != open && card != hidden && card != opCard;
            if (isUnseen && rank > rank(opCard, card)) wins++;
        }
        return wins;
    }

    /** {@link #wins} as a chance from 0 to 1. */
    public double odds(int opCard) {
        return wins(opCard) / (double) UNSEEN;
    }
}

package sutdahost.sutda;

/** The opponent's hidden card is 0 if the round ended with a die. */
public record RoundEnd(
        int win, Turn lastTurnResult, Who whoLast, int myMoney, int opMoney, Hand myCards,
        Hand opCards) { }

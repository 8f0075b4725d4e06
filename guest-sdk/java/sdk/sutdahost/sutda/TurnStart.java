package sutdahost.sutda;

/** In opTurnResult is the opponent's raise. Its money, the standing bet, is 0 when you open. */
public record TurnStart(
        Hand myCards, int opCard, Turn opTurnResult, int myMoney, int opMoney, int pot) {
    /** Your hand's {@link Hand#wins} against the opponent's card. */
    public int wins() {
        return myCards.wins(opCard);
    }

    /** Your hand's {@link Hand#odds} against the opponent's card. */
    public double odds() {
        return myCards.odds(opCard);
    }

    /** 0 when you open. */
    public int standingBet() {
        return opTurnResult.money();
    }

    /** Whether there is a bet to call, and you can pay it. */
    public boolean canCall() {
        return standingBet() > 0 && standingBet() <= myMoney;
    }

    /** Whether you can raise and keep one coin back, which a later die needs. */
    public boolean canRaise() {
        return standingBet() < myMoney - 1;
    }

    /** The legal raise nearest to money that keeps one coin back; failing that, {@link #call}. */
    public Turn raise(int money) {
        if (!canRaise()) return call();
        return new Turn(Action.RAISE, Math.max(standingBet() + 1, Math.min(money, myMoney - 1)));
    }

    /**
     * The cheapest way to stay in: a call, or a raise of 1 when opening; failing that, a die.
     * It bets the last coin unless a raise could follow, to which no answer would be legal.
     */
    public Turn call() {
        if (canCall()) return new Turn(Action.CALL, standingBet());
        boolean canBetLastCoin =
                standingBet() == 0 && (opMoney <= 1 || Rules.inPlay == Rules.TABLE_STAKES);
        return canRaise() || canBetLastCoin ? new Turn(Action.RAISE, 1) : die();
    }

    /** Gives up the round, which costs 1. */
    public Turn die() {
        return new Turn(Action.DIE, 1);
    }
}

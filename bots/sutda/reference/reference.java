// One strategy in each language: bet on good hands, and call more against a frequent big bettor.
import sutdahost.Host;
import sutdahost.sutda.RoundStart;
import sutdahost.sutda.SutdaBot;
import sutdahost.sutda.Turn;
import sutdahost.sutda.TurnStart;

class Reference implements SutdaBot {
    private int rounds;
    private int bigBets;

    @Override
    public void onRoundStart(RoundStart data) {
        rounds++;
        Host.log(data.myCards().name() + " has rank " + data.myCards().rank());
    }

    @Override
    public Turn onTurnStart(TurnStart data) {
        int bet = data.standingBet();
        if (bet > 1) bigBets++;
        if (data.wins() >= 16) return data.raise(2 * bet + 8);
        if (bet <= 1) return data.wins() >= 12 ? data.raise(4) : data.call();
        double needed = 4 * bigBets > rounds ? 0.6 : 0.8;
        return data.odds() > needed ? data.call() : data.die();
    }
}

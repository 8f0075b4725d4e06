// A Sutda bot. sdk/sutdahost/sutda declares all five hooks and the helpers.
import sutdahost.sutda.GameEnd;
import sutdahost.sutda.RoundEnd;
import sutdahost.sutda.SutdaBot;
import sutdahost.sutda.Turn;
import sutdahost.sutda.TurnStart;

// Each game starts with a fresh one.
class Bot implements SutdaBot {
    private int roundsWon;

    @Override
    public Turn onTurnStart(TurnStart data) {
        // How many of the 17 unseen cards would leave the opponent with the worse hand.
        int wins = data.wins();
        if (wins >= 16) return data.raise(3);
        if (wins >= 6) return data.call();
        return data.die();
    }

    @Override
    public void onRoundEnd(RoundEnd data) {
        if (data.win() == 1) roundsWon++;
    }

    @Override
    public void onGameEnd(GameEnd data) {
        System.out.println("won " + roundsWon + " rounds");
    }
}

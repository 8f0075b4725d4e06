// Its planted hot function does three times the work of the cool one.
import sutdahost.sutda.SutdaBot;
import sutdahost.sutda.Turn;
import sutdahost.sutda.TurnStart;

class Hot implements SutdaBot {
    private static int coolSpot(int start) {
        int state = start;
        for (int step = 0; step < 3000; step++) state = (state * 31 + step) % 1009;
        return state;
    }

    private static int hotSpot(int start) {
        int state = start;
        for (int step = 0; step < 9000; step++) state = (state * 31 + step) % 1009;
        return state;
    }

    @Override
    public Turn onTurnStart(TurnStart data) {
        return coolSpot(data.pot()) + hotSpot(data.pot()) > 0 ? data.call() : data.die();
    }
}

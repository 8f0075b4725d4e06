// Takes the place of a starter's test: it runs the bot's hook, and checks what stands in for the host.
import java.util.List;
import sutdahost.Host;
import sutdahost.StandIn;
import sutdahost.sutda.Action;
import sutdahost.sutda.GameStart;
import sutdahost.sutda.Hand;
import sutdahost.sutda.Rules;
import sutdahost.sutda.Turn;
import sutdahost.sutda.TurnStart;

final class BotTest {
    private BotTest() { }

    public static void main(String[] arguments) {
        new Params().onGameStart(new GameStart(1, 1, 1, Rules.CLASSIC));

        TurnStart lastCoin = new TurnStart(new Hand(3, 6), 5, new Turn(Action.RAISE, 0), 1, 9, 0);
        expect(lastCoin.myCards().name(), "9 kkeut");
        expect(lastCoin.wins(), 16);
        expect(lastCoin.call().action(), Action.DIE);
        Rules.setInPlay(Rules.TABLE_STAKES);
        expect(lastCoin.call().action(), Action.RAISE);

        StandIn.setFuel(15_000);
        expect(List.of(Host.fuelLeft(), Host.fuelLeft(), Host.fuelLeft()), List.of(15_000L, 5_000L, 0L));
    }

    private static void expect(Object got, Object wanted) {
        if (!got.equals(wanted)) throw new AssertionError("got " + got + ", wanted " + wanted);
    }
}

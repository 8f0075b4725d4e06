// A unit test, which runs on your own machine. sdk/sutdahost/StandIn.java stands in for the host.
import sutdahost.sutda.Action;
import sutdahost.sutda.Hand;
import sutdahost.sutda.Turn;
import sutdahost.sutda.TurnStart;

final class BotTest {
    private BotTest() { }

    public static void main(String[] arguments) {
        raisesWithTheBestHandAndDiesWithTheWorst();
        System.out.println("ok");
    }

    private static void raisesWithTheBestHandAndDiesWithTheWorst() {
        Bot bot = new Bot();
        assertEquals(new Turn(Action.RAISE, 3), bot.onTurnStart(opening(new Hand(3, 8))));
        assertEquals(new Turn(Action.DIE, 1), bot.onTurnStart(opening(new Hand(4, 6))));
    }

    private static TurnStart opening(Hand hand) {
        return new TurnStart(hand, 5, new Turn(Action.RAISE, 0), 100, 100, 0);
    }

    private static void assertEquals(Object expected, Object actual) {
        if (!expected.equals(actual)) throw new AssertionError("expected " + expected + ", got " + actual);
    }
}

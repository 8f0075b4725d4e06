// A unit test, which runs on your own machine. sdk/sutdahost/StandIn.java stands in for the host.
final class BotTest {
    private BotTest() { }

    public static void main(String[] arguments) {
        outbidsTheLowestBetOnlyWhenTheCarryOverPaysForIt();
        System.out.println("ok");
    }

    private static void outbidsTheLowestBetOnlyWhenTheCarryOverPaysForIt() {
        Bot bot = new Bot();
        bot.init(100, 10, 1, 3);
        int[] lastTurns = {1, 4, 7};
        int[] scores = {50, 50, 50};
        assertEquals(5, bot.turn(lastTurns, scores, 9, 1));
        assertEquals(1, bot.turn(lastTurns, scores, 0, 2));
    }

    private static void assertEquals(Object expected, Object actual) {
        if (!expected.equals(actual)) throw new AssertionError("expected " + expected + ", got " + actual);
    }
}

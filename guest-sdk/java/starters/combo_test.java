// A unit test, which runs on your own machine. sdk/sutdahost/StandIn.java stands in for the host.
import sutdahost.Host;
import sutdahost.StandIn;
import sutdahost.combo.TurnStart;

final class BotTest {
    private BotTest() { }

    public static void main(String[] arguments) {
        climbsToTheBestWordAndStopsInTime();
        System.out.println("ok");
    }

    private static void climbsToTheBestWordAndStopsInTime() {
        StandIn.setScore(word -> (int) word.chars().filter(letter -> letter == 'a').count());
        StandIn.setFuel(1_000_000_000);
        assertEquals("aaaaaaaaa", new Bot().findWord(new TurnStart(1, 1000, true)));
        assertEquals(true, Host.fuelLeft() > 0);
    }

    private static void assertEquals(Object expected, Object actual) {
        if (!expected.equals(actual)) throw new AssertionError("expected " + expected + ", got " + actual);
    }
}

// A unit test, which runs on your own machine. sdk/sutdahost/StandIn.java stands in for the host.
import sutdahost.plugin.Json;

final class BotTest {
    private BotTest() { }

    public static void main(String[] arguments) {
        makesTheOnlyLegalMove();
        System.out.println("ok");
    }

    private static void makesTheOnlyLegalMove() {
        String move = Json.write(new Bot().act(Json.parse("{\"legal\": [{\"take\": 2}]}")));
        if (!move.equals("{\"take\":2}")) throw new AssertionError("got " + move);
    }
}

// The same in each language: one round shows what a bot can see, and more rounds choose a fault.
import java.util.ArrayList;
import java.util.List;
import sutdahost.Host;
import sutdahost.sutda.GameStart;
import sutdahost.sutda.SutdaBot;
import sutdahost.sutda.Turn;
import sutdahost.sutda.TurnStart;

class Probe implements SutdaBot {
    private final List<byte[]> kept = new ArrayList<>();

    private static void explode() {
        throw new IllegalStateException("boom");
    }

    private static int dive(int depth) {
        return depth == 0 ? 0 : dive(depth - 1) / 2 + depth;
    }

    @Override
    public void onGameStart(GameStart data) throws InterruptedException {
        if (data.rounds() == 2) explode();
        while (data.rounds() == 3) kept.add(new byte[1 << 20]);
        if (data.rounds() == 4) System.out.println(dive(Integer.MAX_VALUE));

        long fuel = Host.fuelLeft();
        long began = System.nanoTime();
        Thread.sleep(20);
        while (System.nanoTime() - began < 50_000_000) kept.clear();
        System.out.println("spent " + (fuel - Host.fuelLeft()) / 1_000_000);
        System.out.printf("random %.9f%n", Math.random());
        System.err.println("year " + (1970 + System.currentTimeMillis() / 31_556_952_000L));
        Host.log("logged");
    }

    @Override
    public Turn onTurnStart(TurnStart data) {
        return data.call();
    }
}

package sutdahost.glue;

import org.teavm.interop.Address;
import org.teavm.interop.Export;

/** Connects wit/numfield.wit to a Strategy. */
public final class NumfieldHooks {
    /** No named package can see Strategy, so the generated entry passes its calls on. */
    public interface Player {
        void init(int maxSteps, int maxBet, int stepBonus, int opponents) throws Exception;

        int initialTurn() throws Exception;

        int turn(int[] lastTurns, int[] scores, int carryOver, int turnNo) throws Exception;

        void destroy() throws Exception;
    }

    private static Player bot;

    private NumfieldHooks() { }

    public static void play(Player player) {
        bot = player;
    }

    @Export(name = "hook_priv_init")
    static void privInit(int maxSteps, int maxBet, int stepBonus, int opponents) {
        try {
            bot.init(maxSteps, maxBet, stepBonus, opponents);
        } catch (Throwable thrown) {
            Crash.report(thrown);
        }
        Abi.hookDone();
    }

    @Export(name = "hook_initial_turn")
    static int initialTurn() {
        int bet = 0;
        try {
            bet = bot.initialTurn();
        } catch (Throwable thrown) {
            Crash.report(thrown);
        }
        Abi.hookDone();
        return bet;
    }

    @Export(name = "hook_turn")
    static int turn(
            Address bets, int betCount, Address scores, int scoreCount, int carryOver, int turnNo) {
        int bet = 0;
        try {
            bet = bot.turn(take(bets, betCount), take(scores, scoreCount), carryOver, turnNo);
        } catch (Throwable thrown) {
            Crash.report(thrown);
        }
        Abi.hookDone();
        return bet;
    }

    @Export(name = "hook_destroy")
    static void destroy() {
        try {
            bot.destroy();
        } catch (Throwable thrown) {
            Crash.report(thrown);
        }
        Abi.hookDone();
    }

    private static int[] take(Address list, int length) {
        int[] numbers = new int[length];
        for (int index = 0; index < length; index++) {
            numbers[index] = list.add(index * Integer.BYTES).getInt();
        }
        Abi.free(list);
        return numbers;
    }
}

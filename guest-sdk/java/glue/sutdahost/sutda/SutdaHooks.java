package sutdahost.sutda;

import org.teavm.interop.Address;
import org.teavm.interop.Export;
import sutdahost.glue.Abi;
import sutdahost.glue.Crash;

/** Connects wit/sutda.wit to a {@link SutdaBot}. */
public final class SutdaHooks {
    private static SutdaBot bot;

    private SutdaHooks() { }

    public static void play(SutdaBot player) {
        bot = player;
    }

    @Export(name = "hook_game_start")
    static void gameStart(int myMoney, int opMoney, int rounds, int rules) {
        try {
            Rules.inPlay = rules == 0 ? Rules.CLASSIC : Rules.TABLE_STAKES;
            bot.onGameStart(new GameStart(myMoney, opMoney, rounds, Rules.inPlay));
        } catch (Throwable thrown) {
            Crash.report(thrown);
        }
        Abi.hookDone();
    }

    @Export(name = "hook_round_start")
    static void roundStart(
            int round, int myMoney, int opMoney, int open, int hidden, int opCard, int whoFirst) {
        try {
            Hand hand = new Hand(open, hidden);
            bot.onRoundStart(new RoundStart(round, myMoney, opMoney, hand, opCard, who(whoFirst)));
        } catch (Throwable thrown) {
            Crash.report(thrown);
        }
        Abi.hookDone();
    }

    @Export(name = "hook_turn_start")
    static Address turnStart(int open, int hidden, int opCard, int isFacing, int action,
            int standing, int myMoney, int opMoney, int pot) {
        Turn move = null;
        try {
            Turn raise = isFacing == 0 ? new Turn(Action.RAISE, 0) : turn(action, standing);
            Hand hand = new Hand(open, hidden);
            move = bot.onTurnStart(new TurnStart(hand, opCard, raise, myMoney, opMoney, pot));
        } catch (Throwable thrown) {
            Crash.report(thrown);
        }
        Abi.hookDone();
        if (move == null || move.action() == null) {
            Abi.illegalMove("returned null, where an action and its money are needed");
        } else if (move.money() < 0) {
            Abi.illegalMove("returned money of " + move.money() + ", which no player can pay");
        } else {
            return Abi.pair(move.action().ordinal(), move.money());
        }
        return Abi.pair(0, 0);
    }

    @Export(name = "hook_round_end")
    static void roundEnd(int win, int action, int money, int whoLast, int myMoney, int opMoney,
            int open, int hidden, int opOpen, int opHidden) {
        try {
            bot.onRoundEnd(new RoundEnd(win, turn(action, money), who(whoLast), myMoney, opMoney,
                    new Hand(open, hidden), new Hand(opOpen, opHidden)));
        } catch (Throwable thrown) {
            Crash.report(thrown);
        }
        Abi.hookDone();
    }

    @Export(name = "hook_game_end")
    static void gameEnd(int win, int myMoney, int opMoney) {
        try {
            bot.onGameEnd(new GameEnd(win, myMoney, opMoney));
        } catch (Throwable thrown) {
            Crash.report(thrown);
        }
        Abi.hookDone();
    }

    private static Who who(int number) {
        return number == 0 ? Who.ME : Who.OP;
    }

    private static Turn turn(int action, int money) {
        return new Turn(action == 0 ? Action.RAISE : action == 1 ? Action.CALL : Action.DIE, money);
    }
}

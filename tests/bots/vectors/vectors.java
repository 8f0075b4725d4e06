// Logs what the SDK's helpers answer. tests/e2e/vectors.rs fills in the situations and reads the log.
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import sutdahost.sutda.Action;
import sutdahost.sutda.GameStart;
import sutdahost.sutda.Hand;
import sutdahost.sutda.SutdaBot;
import sutdahost.sutda.Turn;
import sutdahost.sutda.TurnStart;

class Vectors implements SutdaBot {
    private static void logHand(Hand hand) {
        StringBuilder wins = new StringBuilder();
        StringBuilder odds = new StringBuilder();
        for (int card = 1; card <= 20; card++) {
            if (card == hand.open() || card == hand.hidden()) continue;
            TurnStart view = new TurnStart(hand, card, new Turn(Action.RAISE, 0), 1, 1, 0);
            wins.append(' ').append(view.wins());
            odds.append(' ').append(Math.round(view.odds() * 1e4));
        }
        System.out.println(hand.rank() + " | " + hand.open() + " " + hand.hidden() + " | "
                + hand.name() + " |" + wins + " |" + odds);
    }

    private static void logMoves(int bet, int myMoney, int opMoney, int amount) {
        var data = new TurnStart(new Hand(1, 2), 3, new Turn(Action.RAISE, bet), myMoney, opMoney, bet);
        System.out.print((data.canCall() ? "1" : "0") + (data.canRaise() ? " 1" : " 0"));
        for (Turn move : List.of(data.raise(amount), data.call(), data.die())) {
            System.out.print(" | " + move.action().name().toLowerCase(Locale.ROOT) + " " + move.money());
        }
        System.out.println();
    }

    @Override
    public void onGameStart(GameStart data) {
        for (int open = 1; open <= 20; open++) {
            for (int hidden = 1; hidden <= 20; hidden++) {
                if (open != hidden) logHand(new Hand(open, hidden));
            }
        }
        int[] numbers = Arrays.stream("SITUATIONS".split(" "))
                .mapToInt(Integer::parseInt).toArray();
        for (int at = 0; at < numbers.length; at += 4) {
            logMoves(numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]);
        }
    }

    @Override
    public Turn onTurnStart(TurnStart data) {
        return data.die();
    }
}

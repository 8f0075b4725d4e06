// A Combo bot. sdk/sutdahost/combo declares the hook and Combo.score.
import java.util.Random;
import sutdahost.Host;
import sutdahost.combo.Combo;
import sutdahost.combo.ComboBot;
import sutdahost.combo.TurnStart;

// Each game starts with a fresh one.
class Bot implements ComboBot {
    private final Random random = new Random();

    @Override
    public String findWord(TurnStart data) {
        String best = "zzzzzzzzz";
        int bestPoints = 0;
        // Change one letter at a time, and keep what helps. Each try costs a little over 100,000 fuel.
        // The margin is for collecting garbage, which can take millions at once.
        while (Host.fuelLeft() > 10_000_000) {
            char[] letters = best.toCharArray();
            letters[random.nextInt(letters.length)] = (char) ('a' + random.nextInt(26));
            String word = new String(letters);
            int points = Combo.score(word);
            if (points >= bestPoints) {
                best = word;
                bestPoints = points;
            }
        }
        System.out.println(best + " scores " + bestPoints);
        return best;
    }
}

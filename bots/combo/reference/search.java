// Monte Carlo search for 95 ms, the same in each language. It scores words itself on the classic
// table, and asks the host on a hidden one.
import java.util.Random;
import sutdahost.combo.Combo;
import sutdahost.combo.ComboBot;
import sutdahost.combo.TurnStart;

class Search implements ComboBot {
    private static final long SEARCH_NANOS = 95_000_000;
    private static final String[] DOUBLING = {"ma", "or", "ed"};
    private static final String[] TRIPLING = {"nom", "omg", "lol", "afk"};

    private final Random random = new Random();

    private static int classicScore(String word) {
        int base = "aeiou".indexOf(word.charAt(0)) >= 0 ? 6 : 0;
        if ("pqrwz".indexOf(word.charAt(word.length() - 1)) >= 0) base += 3;
        int multiplier = 1;
        for (int at = 0; at < word.length(); at++) {
            char letter = word.charAt(at);
            base += letter > 'o' ? 3 : letter > 'c' ? 2 : 1;
            for (String combo : DOUBLING) {
                if (combo.charAt(0) == letter && word.startsWith(combo, at)) multiplier *= 2;
            }
            for (String combo : TRIPLING) {
                if (combo.charAt(0) == letter && word.startsWith(combo, at)) multiplier *= 3;
            }
        }
        return base * multiplier + (word.equals("codingame") ? 500 : 0);
    }

    @Override
    public String findWord(TurnStart data) {
        long deadline = System.nanoTime() + SEARCH_NANOS;
        char[] letters = new char[Combo.WORD_LENGTH];
        String best = "";
        int bestPoints = 0;
        int tries = 0;
        for (; System.nanoTime() < deadline; tries++) {
            for (int at = 0; at < letters.length; at++) letters[at] = (char) ('a' + random.nextInt(26));
            String word = new String(letters);
            int points = data.hidden() ? Combo.score(word) : classicScore(word);
            if (points > bestPoints) {
                best = word;
                bestPoints = points;
            }
        }
        System.out.println(tries + " tries for " + bestPoints + " points");
        return best;
    }
}

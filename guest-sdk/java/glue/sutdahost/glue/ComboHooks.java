package sutdahost.glue;

import org.teavm.interop.Address;
import org.teavm.interop.Export;
import org.teavm.interop.Import;
import org.teavm.interop.Unmanaged;
import sutdahost.combo.ComboBot;
import sutdahost.combo.TurnStart;

/** Connects wit/combo.wit to a {@link ComboBot}. */
public final class ComboHooks {
    private static ComboBot bot;

    private ComboHooks() { }

    public static void play(ComboBot player) {
        bot = player;
    }

    @Export(name = "hook_find_word")
    static Address findWord(int turn, int timeMs, int hidden) {
        String word = null;
        try {
            word = bot.findWord(new TurnStart(turn, timeMs, hidden != 0));
        } catch (Throwable thrown) {
            Crash.report(thrown);
        }
        Abi.hookDone();
        if (word == null) Abi.illegalMove("returned null, where a word is needed");
        // Nothing can move the bytes before the host has read them.
        byte[] bytes = Abi.utf8(word == null ? "" : word);
        return Abi.pair(Address.ofData(bytes).toInt(), bytes.length);
    }

    public static int score(String word) {
        // Cheaper than an encoder, and any other character makes a wrong word anyway.
        byte[] ascii = new byte[word.length()];
        for (int at = 0; at < ascii.length; at++) ascii[at] = (byte) Math.min(word.charAt(at), '~');
        return score(Address.ofData(ascii), ascii.length);
    }

    @Import(name = "java_score")
    @Unmanaged
    private static native int score(Address word, int length);
}

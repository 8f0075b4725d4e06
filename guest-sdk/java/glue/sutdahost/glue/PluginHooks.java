package sutdahost.glue;

import java.nio.charset.StandardCharsets;
import org.teavm.interop.Address;
import org.teavm.interop.Export;
import sutdahost.plugin.Json;
import sutdahost.plugin.PluginBot;

/** Connects wit/plugin.wit to a {@link PluginBot}. */
public final class PluginHooks {
    private static PluginBot bot;

    private PluginHooks() { }

    public static void play(PluginBot player) {
        bot = player;
    }

    @Export(name = "hook_act")
    static Address act(Address view, int length) {
        String move = "";
        try {
            move = Json.write(bot.act(Json.parse(take(view, length))));
        } catch (Throwable thrown) {
            Crash.report(thrown);
        }
        Abi.hookDone();
        // Nothing can move the bytes before the host has read them.
        byte[] bytes = Abi.utf8(move);
        return Abi.pair(Address.ofData(bytes).toInt(), bytes.length);
    }

    private static String take(Address text, int length) {
        byte[] bytes = new byte[length];
        for (int at = 0; at < length; at++) bytes[at] = text.add(at).getByte();
        Abi.free(text);
        return new String(bytes, StandardCharsets.UTF_8);
    }
}

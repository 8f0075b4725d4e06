// A bot for a plug-in game, whose rules say what a view and a move hold. sdk/sutdahost/plugin reads them.
import java.util.Random;
import sutdahost.plugin.Json;
import sutdahost.plugin.PluginBot;

// Each game starts with a fresh one.
class Bot implements PluginBot {
    private final Random random = new Random();

    @Override
    public Object act(Json view) {
        // Many games list the legal moves. If yours does not, start from what this prints.
        Json legal = view.get("legal");
        if (legal.size() == 0) {
            System.out.println(view);
            return 0;
        }
        return legal.get(random.nextInt(legal.size()));
    }
}

// Reads each kind of value, prints what it found, and writes it all again from Java's own types.
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import sutdahost.plugin.Json;
import sutdahost.plugin.PluginBot;

class Reader implements PluginBot {
    @Override
    public Object act(Json view) {
        Json all = view.get("legal").get(0);
        String text = all.get("text").asString();
        double fraction = all.get("fraction").asDouble();
        int[] inner = all.get("list").get(1).asInts();
        boolean yes = all.get("yes").asBoolean();
        System.out.println(text + "|" + fraction + "|" + inner[0] + "|" + yes + "|"
                + all.get("missing").get(7).isNull() + "|" + all.keys().get(all.size() - 1));
        Map<String, Object> move = new LinkedHashMap<>();
        move.put("text", text);
        move.put("fraction", fraction);
        move.put("large", all.get("large").asLong());
        move.put("list", List.of(Map.of(), inner));
        move.put("yes", yes);
        move.put("없음", null);
        return move;
    }
}

package sutdahost.plugin;

/** A bot for a plug-in game: implement it. The game's rules say what a view and a move hold. */
public interface PluginBot {
    /** Returns a number, String, Boolean, List, Map, array or part of the view, but never null. */
    Object act(Json view) throws Exception;
}

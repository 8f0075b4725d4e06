package sutdahost.sutda;

/** What a player does on its turn. */
public enum Action { RAISE, CALL, DIE }

package sutdahost.combo;

/** On a hidden table, only {@link Combo#score} can tell a word's worth. */
public record TurnStart(int turn, int timeMs, boolean hidden) { }

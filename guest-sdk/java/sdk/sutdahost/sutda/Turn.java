package sutdahost.sutda;

/** A move. */
public record Turn(Action action, int money) { }

package sutdahost.sutda;

/** One of the two players. */
public enum Who { ME, OP }

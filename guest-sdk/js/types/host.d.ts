// What a script has in every game, besides the language's own library.

/** Adds one entry to the bot's log. */
declare function print(...values: unknown[]): void;

/** Its methods are other names for `print`. */
declare const console: Record<"log" | "info" | "warn" | "error" | "debug", typeof print>;

/** The fuel that the running hook may still spend. One unit is one nanosecond on the clock. */
declare function fuelLeft(): number;

/** A clock that gives the same times whenever a game is played again. */
declare const performance: {
  /** Milliseconds on the bot's clock, which counts fuel. */
  now(): number;
};

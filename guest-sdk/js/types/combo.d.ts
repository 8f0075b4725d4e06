// Combo's hook returns nine letters from a to z.
//
//   function findWord(data: WordTurn): string

interface WordTurn {
  /** Counts from 1. */
  turn: number;
  /** The turn's fuel, as whole milliseconds on the bot's clock. */
  time_ms: number;
  /** Whether the table is drawn anew for each turn, so that only `score` can tell a word's worth. */
  hidden: boolean;
}

/** What the word scores on this turn's table, at a price of 100,000 fuel. */
declare function score(word: string): number;

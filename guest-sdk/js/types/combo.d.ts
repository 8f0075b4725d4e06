// Combo's hook and its helper.

/** Define this as a function at the top level. */
interface ComboHooks {
  /** Called once a turn. Return nine letters from a to z before the turn's fuel runs out. */
  findWord(data: WordTurn): string;
}

interface WordTurn {
  /** This turn's number, from 1. */
  turn: number;
  /** The turn's fuel, as whole milliseconds on the bot's clock. */
  time_ms: number;
  /** Whether the table is drawn anew for each turn, so that only `score` can tell a word's worth. */
  hidden: boolean;
}

/** What the word scores on this turn's table, at a price of 100,000 fuel. */
declare function score(word: string): number;

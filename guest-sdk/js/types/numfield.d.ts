// Numfield's hooks, and the globals that are set before the first of them.

/** Define these as functions at the top level. */
interface NumfieldHooks {
  /** Called once, before the first bet. */
  priv_init?(): void;
  /** Return your first bet. */
  initial_turn(): number;
  /**
   * Return each later bet.
   * @param last_turns Everyone's bet in the last turn. Index 0 is you, and the dead show 0.
   * @param scores Everyone's score now. Index 0 is you.
   * @param carryOver What was left of the last pot, and goes into this one.
   * @param turn_no How many turns have been played, so 1 in the first call.
   */
  turn(last_turns: number[], scores: number[], carryOver: number, turn_no: number): number;
  /** Called last, when the result is decided. */
  destroy?(): void;
}

/** The most turns in the game. */
declare const maxSteps: number;
/** The highest legal bet. The lowest is 0. */
declare const maxPlayableNumber: number;
/** What the bank adds to every pot. */
declare const stepBonus: number;
/** The number of players, you included. */
declare const opponents: number;

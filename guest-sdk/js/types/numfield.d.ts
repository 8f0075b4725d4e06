// Numfield's hooks. In both arrays index 0 is you, and the first `turn_no` is 1.
//
//   function priv_init(): void    (optional)
//   function initial_turn(): number
//   function turn(last_turns: number[], scores: number[], carryOver: number, turn_no: number): number
//   function destroy(): void      (optional)
//
// These globals are set before priv_init.

/** The most turns in the game. */
declare const maxSteps: number;
/** The highest legal bet. The lowest is 0. */
declare const maxPlayableNumber: number;
/** What the bank adds to every pot. */
declare const stepBonus: number;
/** The number of players, you included. */
declare const opponents: number;

// A Numfield bot. sdk/numfield.d.ts describes the hooks and the globals.

// @ts-expect-error: this line is for Node, where it brings the helpers and exports what tests need.
if (typeof module === "object") module.require?.("./sdk/node").give(module, { initial_turn, turn });

function initial_turn() {
  return 1;
}

/**
 * Index 0 of both arrays is you.
 * @param {number[]} last_turns
 * @param {number[]} scores
 * @param {number} carryOver
 * @param {number} _turn_no
 */
function turn(last_turns, scores, carryOver, _turn_no) {
  // Outbid the lowest bet when the carry-over pays for it.
  const lowest = Math.min(...last_turns.slice(1).filter((bet) => bet > 0), maxPlayableNumber);
  const bet = carryOver > lowest ? lowest + 1 : 1;
  return Math.min(bet, maxPlayableNumber, scores[0]);
}

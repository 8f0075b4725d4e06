// A Combo bot. sdk/combo.d.ts describes the hook and `score`.

// @ts-expect-error: this line is for Node, where it brings the helpers and exports what tests need.
if (typeof module === "object") module.require?.("./sdk/node").give(module, { findWord });

function findWord(_data: WordTurn): string {
  let best = "zzzzzzzzz";
  let bestPoints = 0;
  // Change one letter at a time, and keep what helps. Each try costs a little over 100,000 fuel.
  while (fuelLeft() > 500_000) {
    const at = Math.floor(Math.random() * 9);
    const letter = String.fromCharCode(97 + Math.floor(Math.random() * 26));
    const word = best.slice(0, at) + letter + best.slice(at + 1);
    const points = score(word);
    if (points >= bestPoints) [best, bestPoints] = [word, points];
  }
  console.log(`${best} scores ${bestPoints}`);
  return best;
}

// A Sutda bot. sdk/sutda.d.ts describes all five hooks and the `sutda` helpers.

// @ts-expect-error: this line is for Node, where it brings the helpers and exports what tests need.
if (typeof module === "object") module.require?.("./sdk/node").give(module, { onTurnStart });

// Variables last for one game.
let roundsWon = 0;

function onTurnStart(data: TurnStart): Turn {
  // How many of the 17 unseen cards would leave the opponent with the worse hand.
  const wins = sutda.wins(data.my_cards, data.op_card);
  if (wins >= 16) return sutda.raise(data, 3);
  if (wins >= 6) return sutda.call(data);
  return sutda.die();
}

function onRoundEnd(data: RoundEnd): void {
  if (data.win === 1) roundsWon++;
}

function onGameEnd(): void {
  console.log(`won ${roundsWon} rounds`);
}

// Logs what the SDK's helpers answer. tests/e2e/vectors.rs fills in the situations and reads the log.
const situations = "SITUATIONS".split(" ").map(Number);
const deck = Array.from({ length: 20 }, (_, index) => index + 1);

function logHand(cards) {
  const shown = deck.filter((card) => !cards.includes(card));
  const wins = shown.map((card) => sutda.wins(cards, card));
  const odds = shown.map((card) => Math.round(sutda.odds(cards, card) * 1e4));
  print(sutda.rank(cards), "|", ...cards, "|", sutda.name(cards), "|", ...wins, "|", ...odds);
}

function logMoves(bet, my_money, op_money, amount) {
  const op_turn_result = bet > 0 ? { action: "raise", money: bet } : null;
  const data = { my_cards: [1, 2], op_card: 3, op_turn_result, my_money, op_money, pot: bet };
  const moves = [sutda.raise(data, amount), sutda.call(data), sutda.die()];
  const texts = moves.map((move) => `| ${move.action} ${move.money}`);
  print(Number(sutda.canCall(data)), Number(sutda.canRaise(data)), ...texts);
}

function onGameStart() {
  for (const open of deck) for (const hidden of deck) if (open !== hidden) logHand([open, hidden]);
  while (situations.length > 0) logMoves(...situations.splice(0, 4));
}

function onTurnStart() {
  return sutda.die();
}

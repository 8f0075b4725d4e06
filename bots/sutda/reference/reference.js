// One strategy in each language: bet on good hands, and call more against a frequent big bettor.

let rounds = 0;
let bigBets = 0;

/** @param {RoundStart} data */
function onRoundStart(data) {
  rounds++;
  print(`${sutda.name(data.my_cards)} has rank ${sutda.rank(data.my_cards)}`);
}

/**
 * @param {TurnStart} data
 * @returns {Turn}
 */
function onTurnStart(data) {
  const wins = sutda.wins(data.my_cards, data.op_card);
  const bet = data.op_turn_result?.money ?? 0;
  if (bet > 1) bigBets++;
  if (wins >= 16) return sutda.raise(data, 2 * bet + 8);
  if (bet <= 1) return wins >= 12 ? sutda.raise(data, 4) : sutda.call(data);
  const needed = 4 * bigBets > rounds ? 0.6 : 0.8;
  return sutda.odds(data.my_cards, data.op_card) > needed ? sutda.call(data) : sutda.die();
}

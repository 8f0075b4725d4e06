// Bets in proportion to its odds, and distrusts a big bet.

/**
 * @param {TurnStart} data
 * @returns {Turn}
 */
function onTurnStart(data) {
  const odds = sutda.odds(data.my_cards, data.op_card);
  const bet = data.op_turn_result?.money ?? 0;
  if (odds === 1) return sutda.raise(data, Math.max(12, 2 * bet));
  if (bet <= 1) return odds > 0.7 ? sutda.raise(data, 12 * odds) : sutda.call(data);
  return odds > 0.65 ? sutda.call(data) : sutda.die();
}

/** @param {RoundEnd} data */
function onRoundEnd(data) {
  if (data.op_cards[1] !== 0 && data.last_turn_result.money >= 10) {
    print(`a big pot: ${sutda.name(data.my_cards)} against ${sutda.name(data.op_cards)}`);
  }
}

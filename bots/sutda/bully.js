// Shows the hole in the classic rules: a raise that the opponent cannot pay forces it to die.

/**
 * @param {TurnStart} data
 * @returns {Turn}
 */
function onTurnStart(data) {
  const force = Math.max(data.op_money, data.op_turn_result?.money ?? 0) + 1;
  if (force <= data.my_money) return { action: "raise", money: force };
  const isCheap = (data.op_turn_result?.money ?? 0) <= 1;
  return isCheap || sutda.wins(data.my_cards, data.op_card) >= 12 ? sutda.call(data) : sutda.die();
}

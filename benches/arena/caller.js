// A typical small bot with all five hooks. It uses none of our helpers, so Node can run it too.
let money = 0;
let won = 0;

function strength([one, other]) {
  return Math.abs(one - other) === 10 ? 10 + Math.min(one, other) : (one + other) % 10;
}

function onGameStart(data) {
  money = data.my_money;
}

function onRoundStart(data) {
  money = data.my_money;
}

function onTurnStart(data) {
  const bet = data.op_turn_result;
  if (bet === null) return { action: money > 1 ? "raise" : "die", money: 1 };
  if (bet.money > money || (strength(data.my_cards) < 5 && bet.money > 1))
    return { action: "die", money: 1 };
  return { action: "call", money: bet.money };
}

function onRoundEnd(data) {
  if (data.win === 1) won++;
}

function onGameEnd() {
  return won;
}

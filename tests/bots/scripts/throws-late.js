// expect: crash | onTurnStart | 3 | TypeError: cannot read property 'money' of null (throws-late.js:7)
let round = 0;
function onRoundStart(data) {
  round = data.round;
}
function onTurnStart(data) {
  return round < 3 ? sutda.call(data) : data.op_turn_result.money;
}

// expect: stack | onTurnStart | 1 | Maximum call stack
function onTurnStart() {
  return JSON.parse("[".repeat(200_000));
}

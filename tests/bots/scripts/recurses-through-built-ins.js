// expect: stack | onTurnStart | 1 | Maximum call stack
function onTurnStart() {
  return [1].map(onTurnStart);
}

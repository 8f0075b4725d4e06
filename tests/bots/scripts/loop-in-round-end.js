// expect: fuel | onRoundEnd | 1 | other hooks together
function onTurnStart(data) {
  return sutda.call(data);
}
function onRoundEnd() {
  for (;;);
}

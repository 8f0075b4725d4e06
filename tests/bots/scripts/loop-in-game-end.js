// expect: fuel | onGameEnd | 5 | other hooks together
function onTurnStart(data) {
  return sutda.call(data);
}
function onGameEnd() {
  for (;;);
}

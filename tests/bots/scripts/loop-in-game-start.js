// expect: fuel | onGameStart | 0 | other hooks together
function onTurnStart(data) {
  return sutda.call(data);
}
function onGameStart() {
  for (;;);
}

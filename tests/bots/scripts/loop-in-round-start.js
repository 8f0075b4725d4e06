// expect: fuel | onRoundStart | 1 | other hooks together
function onTurnStart(data) {
  return sutda.call(data);
}
function onRoundStart() {
  for (;;);
}

// expect: none
function onTurnStart(data) {
  return sutda.call(data);
}
function onGameStart() {
  print("다".repeat(1_400_000));
}

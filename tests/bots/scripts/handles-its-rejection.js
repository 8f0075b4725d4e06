// expect: none
function onTurnStart(data) {
  return sutda.call(data);
}
function onRoundEnd() {
  Promise.reject(new Error("expected")).catch(() => {});
}

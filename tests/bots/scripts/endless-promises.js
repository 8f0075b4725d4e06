// expect: fuel | onTurnStart | 1 | one move
function onTurnStart(data) {
  const again = () => void Promise.resolve().then(again);
  again();
  return sutda.call(data);
}

// expect: fuel | onTurnStart | 1 | one move
function onTurnStart(data) {
  const end = Date.now() + 1000;
  while (Date.now() < end);
  return sutda.call(data);
}

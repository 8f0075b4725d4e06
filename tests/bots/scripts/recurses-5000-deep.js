// expect: none
function onTurnStart(data) {
  const dive = (depth) => (depth === 0 ? 0 : dive(depth - 1) + 1);
  return dive(5000) === 5000 ? sutda.call(data) : null;
}

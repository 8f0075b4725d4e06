// expect: stack | onTurnStart | 1 | recurses-for-ever.js:3
function onTurnStart() {
  return onTurnStart() + 1;
}

// expect: illegal-move | onTurnStart | 1 | returned a Promise
function onTurnStart() {
  return Promise.resolve(sutda.die());
}

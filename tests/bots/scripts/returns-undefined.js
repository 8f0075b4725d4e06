// expect: illegal-move | onTurnStart | 1 | returned undefined, but a move is an object
function onTurnStart() {
  return undefined;
}

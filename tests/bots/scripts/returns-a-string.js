// expect: illegal-move | onTurnStart | 1 | returned "fold"
function onTurnStart() {
  return "fold";
}

// expect: illegal-move | onTurnStart | 1 | returned action "fold"
function onTurnStart() {
  return { action: "fold", money: 1 };
}

// expect: illegal-move | onTurnStart | 1 | returned money -1
function onTurnStart() {
  return { action: "raise", money: -1 };
}

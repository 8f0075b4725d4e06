// expect: illegal-move | onTurnStart | 1 | returned money NaN
function onTurnStart() {
  return { action: "raise", money: NaN };
}

// expect: illegal-move | onTurnStart | 1 | raised with 101 but holds 100
function onTurnStart() {
  return { action: "raise", money: 101 };
}

// expect: illegal-move | onTurnStart | 1 | returned money 4294967297
function onTurnStart() {
  return { action: "raise", money: 2 ** 32 + 1 };
}

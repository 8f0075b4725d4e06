// expect: fuel | onTurnStart | 1 | one move
function onTurnStart() {
  return /^(a+)+$/.test("a".repeat(60) + "b");
}

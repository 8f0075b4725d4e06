// expect: fuel | onTurnStart | 1 | one move
function onTurnStart() {
  for (;;) print("again");
}

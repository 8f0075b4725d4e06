// expect: fuel | onTurnStart | 1 | 100,000,000 fuel for one move
function onTurnStart() {
  for (;;);
}

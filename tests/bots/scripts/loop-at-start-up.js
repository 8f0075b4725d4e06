// expect: fuel | start-up | 0 | for start-up
function onTurnStart(data) {
  return sutda.call(data);
}
for (;;);

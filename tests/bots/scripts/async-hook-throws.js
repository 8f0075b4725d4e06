// expect: crash | onRoundEnd | 1 | Error: later (async-hook-throws.js:7)
function onTurnStart(data) {
  return sutda.call(data);
}
async function onRoundEnd() {
  await null;
  throw new Error("later");
}

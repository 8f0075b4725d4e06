// expect: crash | onTurnStart | 1 | Error: later (async-move-throws.js:3)
async function onTurnStart() {
  throw new Error("later");
}

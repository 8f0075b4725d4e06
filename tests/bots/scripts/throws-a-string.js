// expect: crash | onTurnStart | 1 | uncaught "no" (throws-a-string.js:3)
function onTurnStart() {
  throw "no";
}

// expect: crash | start-up | 0 | Error: early (throws-at-start-up.js:5)
function onTurnStart(data) {
  return sutda.call(data);
}
throw new Error("early");

// The same in each language: one round shows what a bot can see, and more rounds choose a fault.
/** @param {GameStart} data */
function onGameStart(data) {
  if (data.rounds === 2) throw new Error("boom");
  if (data.rounds === 3) for (const kept = []; ;) kept.push(new ArrayBuffer(1 << 20));
  if (data.rounds === 4) onGameStart(data);
  const [fuel, began] = [fuelLeft(), performance.now()];
  while (performance.now() - began < 50);
  console.log("spent", Math.round((fuel - fuelLeft()) / 1e6));
  console.log("random", Math.random());
  console.error("year", new Date().getUTCFullYear());
  print("logged");
}

/**
 * @param {TurnStart} data
 * @returns {Turn}
 */
function onTurnStart(data) {
  return sutda.call(data);
}

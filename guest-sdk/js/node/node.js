// Stands in for the arena under Node, so that a bot can be loaded and tested. Requiring it sets the
// globals that host.d.ts and the game's own .d.ts describe, but for Numfield's four, which a test sets.
//
// Parameters come from the environment. Only calls to the host use up fuel, and Combo's words are
// scored by the `classic` table.
const { readFileSync } = require("node:fs");
const { resolve } = require("node:path");
const { name, rank, wins } = require("./node/hands.js");
const { classicScore } = require("./node/words.js");

const MOVE_FUEL = 100_000_000;
const READING_FUEL = 1_000;
const SCORE_FUEL = 100_000;

let fuel = MOVE_FUEL;
/** @type {(price: number) => number} */
const spend = (price) => (fuel = Math.max(fuel - price, 0));

/** @type {(file: string) => Buffer} */
const ownFile = (file) => readFileSync(resolve(__dirname, "..", file));

const arena = {
  /** Sutda's rules, on which `sutda.call` depends: "classic" or "table-stakes". */
  rules: "classic",

  /** Sets what `fuelLeft` counts down from, as the host does before each hook. */
  refuel(amount = MOVE_FUEL) {
    fuel = amount;
  },

  /**
   * Exports a plain script's functions. An ES module exports its own.
   * @type {(bot: { exports: object }, functions: object) => void}
   */
  give(bot, functions) {
    Object.assign(bot.exports, functions);
  },
};

// These two are the arena's own code, which shares its functions through a global.
/** @type {Record<string, Function>} */
const runtime = { variable: (/** @type {string} */ wanted) => process.env[wanted] };
Object.assign(globalThis, { runtime });
for (const file of ["./node/param.js", "./node/helpers.js"]) require(file);
Reflect.deleteProperty(globalThis, "runtime");

Object.assign(globalThis, {
  param: runtime.param,
  print: console.log,
  fuelLeft: () => spend(READING_FUEL),
  readFile: (/** @type {string} */ file) => new TextDecoder().decode(ownFile(file)),
  readFileBytes: (/** @type {string} */ file) => new Uint8Array(ownFile(file)),
  sutda: runtime.sutdaHelpers(rank, name, wins, () => arena.rules === "table-stakes"),
  score(/** @type {string} */ word) {
    spend(SCORE_FUEL);
    return classicScore(word);
  },
});

module.exports = arena;

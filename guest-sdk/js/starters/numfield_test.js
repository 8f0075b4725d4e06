// Run it with `node --test`. sdk/node.js stands in for the arena.
const assert = require("node:assert/strict");
const { test } = require("node:test");
require("./sdk/node.js");
const { turn } = require("./bot.js");

test("it outbids the lowest bet only when the carry-over pays for it", () => {
  Object.assign(globalThis, { maxPlayableNumber: 10 });
  assert.equal(turn([1, 4, 2], [100, 100, 100], 9, 1), 3);
  assert.equal(turn([1, 4, 2], [100, 100, 100], 0, 1), 1);
});

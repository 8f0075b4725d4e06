// Run it with `node --test`. sdk/node.js stands in for the arena.
const assert = require("node:assert/strict");
const { test } = require("node:test");
require("./sdk/node.js");
const { act } = require("./bot.js");

test("it makes the only legal move", () => {
  assert.deepEqual(act({ legal: [{ take: 2 }] }), { take: 2 });
});

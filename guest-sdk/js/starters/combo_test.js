// Run it with `node --test`. sdk/node.js stands in for the arena.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { refuel } = require("./sdk/node.js");
const { findWord } = require("./bot.js");

test("it finds a better word than the one that it starts from", () => {
  refuel(100_000_000);
  const word = findWord({ turn: 1, time_ms: 100, hidden: false });
  assert.match(word, /^[a-z]{9}$/);
  assert.ok(score(word) > score("zzzzzzzzz"));
});

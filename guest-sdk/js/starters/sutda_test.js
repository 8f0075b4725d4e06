// Run it with `node --test`. sdk/node.js stands in for the arena.
const assert = require("node:assert/strict");
const { test } = require("node:test");
require("./sdk/node.js");
const { onTurnStart } = require("./bot.js");

test("it raises with the best hand, and dies with the worst", () => {
  const turn = { op_card: 5, op_turn_result: null, my_money: 100, op_money: 100, pot: 0 };
  assert.equal(sutda.name([3, 8]), "3-8 gwang-ttaeng");
  assert.deepEqual(onTurnStart({ ...turn, my_cards: [3, 8] }), { action: "raise", money: 3 });
  assert.deepEqual(onTurnStart({ ...turn, my_cards: [4, 6] }), sutda.die());
});

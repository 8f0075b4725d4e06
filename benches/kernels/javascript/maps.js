/** @typedef {import("./search.js").Input} Input */

/** Counts pairs of neighbours, as a model of an opponent would.
 * @param {Input} input */
export function pairs({ numbers }) {
  const counts = new Map();
  for (let at = 1; at < numbers.length; at++) {
    const key = (numbers[at - 1] % 50) * 1000 + (numbers[at] % 50);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts.size;
}

/** Counts every three letters in a row.
 * @param {Input} input */
export function trigrams({ text }) {
  const counts = new Map();
  for (let at = 0; at + 3 <= text.length; at++) {
    const key = text.slice(at, at + 3);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return Math.max(...counts.values());
}

/** A game of taking 1 to 6 counters from one of two piles, solved with a table of positions.
 * @param {Input} input */
export function table({ numbers }) {
  const known = new Map();
  /** @param {number} left @param {number} right @returns {number} */
  function value(left, right) {
    const key = left * 64 + right;
    if (known.has(key)) return known.get(key);
    let best = 0;
    for (let take = 1; take <= 6; take++) {
      if (take <= left) best = Math.max(best, numbers[key + take] - value(left - take, right));
      if (take <= right) best = Math.max(best, numbers[key + 2 * take] - value(left, right - take));
    }
    known.set(key, best);
    return best;
  }
  return value(40, 40);
}

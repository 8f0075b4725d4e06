// Nearly all of this work is done by the language's built-ins.

/** @typedef {import("./search.js").Input} Input */

/** The median of 10,000 numbers.
 * @param {Input} input */
export function sort({ numbers }) {
  return [...numbers].sort((one, other) => one - other)[5000];
}

/** The factorial of 1,000, modulo a prime.
 * @param {Input} input */
export function factorial({ numbers }) {
  let product = 1n;
  for (let factor = 2; factor <= numbers.length / 10; factor++) product *= BigInt(factor);
  return Number(product % 1000003n);
}

/** Where 200 pieces of the text first occur in it.
 * @param {Input} input */
export function find({ text }) {
  let total = 0;
  for (let start = 9000; start < 9200; start++) total += text.indexOf(text.slice(start, start + 4));
  return total;
}

/** The sum of the lengths of 3,000 Collatz chains, which fills a map with new keys.
 * @param {Input} input */
export function inserts({ numbers }) {
  const known = new Map([[1, 0]]);
  /** @param {number} number @returns {number} */
  function steps(number) {
    let count = known.get(number);
    if (count === undefined) {
      count = 1 + steps(number % 2 === 0 ? number / 2 : 3 * number + 1);
      known.set(number, count);
    }
    return count;
  }
  let total = 0;
  for (let at = 0; at < 3000; at++) total += steps(1 + at + numbers[at]);
  return total;
}

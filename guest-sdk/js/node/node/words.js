// What a word of Combo is worth on the `classic` table.

/** @type {(word: string) => number} */
function classicScore(word) {
  if (typeof word !== "string") throw new TypeError("score takes a string");
  if (!/^[a-z]{9}$/.test(word)) return 0;
  const count = (/** @type {RegExp} */ pattern) => word.match(pattern)?.length ?? 0;
  const letters = word.length + count(/[d-z]/g) + count(/[p-z]/g);
  const ends = 6 * count(/^[aeiou]/g) + 3 * count(/[pqrwz]$/g);
  const factor = 2 ** count(/(?=ma|or|ed)/g) * 3 ** count(/(?=nom|omg|lol|afk)/g);
  return (letters + ends) * factor + (word === "codingame" ? 500 : 0);
}

module.exports = { classicScore };

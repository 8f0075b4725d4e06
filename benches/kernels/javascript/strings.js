/** @typedef {import("./search.js").Input} Input */

const COMBOS = ["ma", "or", "ed", "nom", "lol"];

/** Scores 2,000 words as Combo does.
 * @param {Input} input */
export function words({ text }) {
  let total = 0;
  for (let start = 0; start < 2000; start++) {
    const word = text.slice(start, start + 9);
    let points = 0;
    for (const letter of word) points += letter <= "c" ? 1 : letter <= "o" ? 2 : 3;
    for (const combo of COMBOS) if (word.includes(combo)) points *= 2;
    total += points;
  }
  return total;
}

/** The length of the text's run-length code.
 * @param {Input} input */
export function runs({ text }) {
  let code = "";
  let length = 1;
  for (let at = 1; at <= text.length; at++) {
    if (at < text.length && text[at] === text[at - 1]) {
      length++;
    } else {
      code += text[at - 1] + length;
      length = 1;
    }
  }
  return code.length;
}

/** Counts the palindromes of odd length.
 * @param {Input} input */
export function palindromes({ text }) {
  let count = 0;
  for (let middle = 0; middle < text.length; middle++) {
    let [left, right] = [middle, middle];
    while (left >= 0 && right < text.length && text[left] === text[right]) {
      count++;
      left--;
      right++;
    }
  }
  return count;
}

/** @typedef {import("./search.js").Input} Input */

/** The primes below 100,000.
 * @param {Input} input */
export function sieve({ numbers }) {
  const end = 10 * numbers.length;
  const isPrime = new Array(end).fill(true);
  let primes = 0;
  for (let number = 2; number < end; number++) {
    if (!isPrime[number]) continue;
    primes++;
    for (let multiple = 2 * number; multiple < end; multiple += number) isPrime[multiple] = false;
  }
  return primes;
}

/** The best value of 100 items that fits a weight of 1,000.
 * @param {Input} input */
export function knapsack({ numbers }) {
  const best = new Array(1001).fill(0);
  for (let item = 0; item < 100; item++) {
    const weight = 1 + (numbers[item] % 50);
    const value = numbers[100 + item];
    for (let room = 1000; room >= weight; room--) {
      best[room] = Math.max(best[room], best[room - weight] + value);
    }
  }
  return best[1000];
}

/** The edit distance between two texts of 200 letters.
 * @param {Input} input */
export function edits({ text }) {
  const [one, other] = [text.slice(0, 200), text.slice(200, 400)];
  let above = Array.from({ length: 201 }, (_, column) => column);
  for (let row = 1; row <= 200; row++) {
    const current = [row];
    for (let column = 1; column <= 200; column++) {
      const change = one[row - 1] === other[column - 1] ? 0 : 1;
      current.push(
        Math.min(above[column] + 1, current[column - 1] + 1, above[column - 1] + change),
      );
    }
    above = current;
  }
  return above[200];
}

/** The longest rising subsequence of 400 numbers.
 * @param {Input} input */
export function rising({ numbers }) {
  const lengths = new Array(400).fill(1);
  for (let end = 0; end < 400; end++) {
    for (let before = 0; before < end; before++) {
      if (numbers[before] < numbers[end] && lengths[before] >= lengths[end]) {
        lengths[end] = lengths[before] + 1;
      }
    }
  }
  return Math.max(...lengths);
}

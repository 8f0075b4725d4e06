/** @typedef {import("./search.js").Input} Input */

/** Ten bodies that attract each other, for 100 steps.
 * @param {Input} input */
export function bodies({ numbers }) {
  const all = numbers.slice(0, 10).map((x, at) => ({ x, y: numbers[10 + at], vx: 0, vy: 0 }));
  for (let step = 0; step < 100; step++) {
    for (const body of all) {
      for (const other of all) {
        const dx = other.x - body.x;
        const dy = other.y - body.y;
        const square = dx * dx + dy * dy + 100;
        const pull = 500 / (square * Math.sqrt(square));
        body.vx += dx * pull;
        body.vy += dy * pull;
      }
    }
    for (const body of all) {
      body.x += body.vx;
      body.y += body.vy;
    }
  }
  return Math.floor(all[0].x);
}

/** The square of a matrix of 40 by 40.
 * @param {Input} input */
export function matrix({ numbers }) {
  const size = 40;
  const rows = Array.from({ length: size }, (_, row) =>
    numbers.slice(row * size, (row + 1) * size).map((number) => number / 1000),
  );
  let largest = 0;
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      let sum = 0;
      for (let at = 0; at < size; at++) sum += rows[row][at] * rows[at][column];
      if (sum > largest) largest = sum;
    }
  }
  return Math.floor(1000 * largest);
}

/** Fits a logistic curve to 5,000 samples, one step for each.
 * @param {Input} input */
export function logistic({ numbers }) {
  let [weight, bias] = [0, 0];
  for (let at = 0; at < 5000; at++) {
    const x = numbers[at] / 1000;
    const wanted = numbers[at] > numbers[5000 + at] ? 1 : 0;
    const error = wanted - 1 / (1 + Math.exp(-(weight * x + bias)));
    weight += 0.1 * error * x;
    bias += 0.1 * error;
  }
  return Math.floor(1000 * weight);
}

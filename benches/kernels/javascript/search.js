/** @typedef {{numbers: number[], text: string}} Input */

const LINES = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
];
const STEPS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/** Noughts and crosses to the end, from two moves in. It counts the positions.
 * @param {Input} input */
export function minimax({ numbers }) {
  const board = new Array(9).fill(0);
  board[numbers[0] % 4] = 1;
  board[8] = -1;
  let positions = 0;
  /** @param {number} player @returns {number} */
  function value(player) {
    positions++;
    for (const line of LINES) {
      if (board[line[0]] + board[line[1]] + board[line[2]] === -3 * player) return -1;
    }
    let best = -2;
    for (let cell = 0; cell < 9; cell++) {
      if (board[cell] !== 0) continue;
      board[cell] = player;
      best = Math.max(best, -value(-player));
      board[cell] = 0;
    }
    return best === -2 ? 0 : best;
  }
  return value(1) + positions;
}

/** The sum of the distances to every open cell of a maze.
 * @param {Input} input */
export function flood({ numbers }) {
  const side = 100;
  const distance = new Array(side * side).fill(-1);
  const queue = [5050];
  distance[5050] = 0;
  let total = 0;
  for (let head = 0; head < queue.length; head++) {
    const cell = queue[head];
    total += distance[cell];
    for (const step of STEPS) {
      const x = (cell % side) + step[0];
      const y = Math.floor(cell / side) + step[1];
      if (x < 0 || y < 0 || x >= side || y >= side) continue;
      const next = y * side + x;
      if (numbers[next] < 200 || distance[next] >= 0) continue;
      distance[next] = distance[cell] + 1;
      queue.push(next);
    }
  }
  return total;
}

/** The ways to place eight queens.
 * @param {Input} input */
export function queens({ numbers }) {
  const size = numbers.length / 1250;
  const [columns, rising, falling] = [0, 0, 0].map(() => new Array(2 * size).fill(false));
  /** @param {number} row @returns {number} */
  function place(row) {
    if (row === size) return 1;
    let ways = 0;
    for (let column = 0; column < size; column++) {
      if (columns[column] || rising[row + column] || falling[row - column + size]) continue;
      columns[column] = rising[row + column] = falling[row - column + size] = true;
      ways += place(row + 1);
      columns[column] = rising[row + column] = falling[row - column + size] = false;
    }
    return ways;
  }
  return place(0);
}

/** What reversing stretches saves on a tour of 60 towns, until none helps.
 * @param {Input} input */
export function tour({ numbers }) {
  const order = Array.from({ length: 60 }, (_, town) => town);
  /** @param {number} a @param {number} b */
  const apart = (a, b) =>
    Math.abs(numbers[a] - numbers[b]) + Math.abs(numbers[60 + a] - numbers[60 + b]);
  let saved = 0;
  for (let before = -1; saved > before;) {
    before = saved;
    for (let from = 1; from < 58; from++) {
      for (let to = from + 1; to < 59; to++) {
        const now = apart(order[from - 1], order[from]) + apart(order[to], order[to + 1]);
        const then = apart(order[from - 1], order[to]) + apart(order[from], order[to + 1]);
        if (then >= now) continue;
        saved += now - then;
        for (let low = from, high = to; low < high; low++, high--) {
          [order[low], order[high]] = [order[high], order[low]];
        }
      }
    }
  }
  return saved;
}

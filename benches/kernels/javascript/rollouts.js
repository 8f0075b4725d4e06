// Where a kernel draws its own random numbers, its answer is rounded until all languages agree.

const DIRECTIONS = [1, 7, 8, 9];

/** In how many tenths of 5,000 deals the first of two hands is the better. */
export function cards() {
  const deck = Array.from({ length: 20 }, (_, card) => card + 1);
  let wins = 0;
  for (let deal = 0; deal < 5000; deal++) {
    for (let at = 0; at < 4; at++) {
      const other = at + Math.floor(Math.random() * (20 - at));
      const card = deck[at];
      deck[at] = deck[other];
      deck[other] = card;
    }
    if ((deck[0] + deck[1]) % 10 > (deck[2] + deck[3]) % 10) wins++;
  }
  return Math.floor(wins / 500);
}

/** The mean number of throws in 1,000 races to 100, where a 1 goes back 5, in tens. */
export function race() {
  let throws = 0;
  for (let game = 0; game < 1000; game++) {
    for (let place = 0; place < 100; throws++) {
      const die = 1 + Math.floor(Math.random() * 6);
      place = die === 1 ? Math.max(0, place - 5) : place + die;
    }
  }
  return Math.round(throws / 10000);
}

/** The moves in 200 games of four in a row, with the input as their chance.
 * @param {import("./search.js").Input} input */
export function playouts({ numbers }) {
  let moves = 0;
  for (let game = 0; game < 200; game++) {
    // Each column is 8 cells, and an empty border saves looking for the edge.
    const board = new Array(80).fill(0);
    const heights = new Array(7).fill(0);
    let player = 1;
    let isWon = false;
    for (let turn = 0; turn < 50 && !isWon; turn++) {
      const column = numbers[50 * game + turn] % 7;
      if (heights[column] === 6) continue;
      const cell = 8 * column + 9 + heights[column]++;
      board[cell] = player;
      for (const step of DIRECTIONS) {
        let length = 1;
        for (let at = cell + step; board[at] === player; at += step) length++;
        for (let at = cell - step; board[at] === player; at -= step) length++;
        if (length >= 4) isWon = true;
      }
      player = -player;
      moves++;
    }
  }
  return moves;
}

// A Hex board, for the referee and for the bots.

export const EMPTY = -1;

/** @typedef {{ seat: number, size: number, board: number[], legal: (number | "swap")[] }} View */

const STEPS = [
  [-1, 0],
  [-1, 1],
  [0, -1],
  [0, 1],
  [1, -1],
  [1, 0],
];

/**
 * By cell: the cells that touch it.
 * @param {number} size
 */
export function neighbours(size) {
  const isInside = (/** @type {number} */ line) => line >= 0 && line < size;
  return Array.from({ length: size * size }, (_, cell) =>
    STEPS.map(([down, right]) => [Math.floor(cell / size) + down, (cell % size) + right])
      .filter((place) => place.every(isInside))
      .map(([row, column]) => row * size + column),
  );
}

/**
 * How far a cell is from the side where a seat's chain starts.
 * @type {(cell: number, seat: number, size: number) => number}
 */
export const progress = (cell, seat, size) => (seat === 0 ? Math.floor(cell / size) : cell % size);

/**
 * Whether the seat's stones join its two sides.
 * @type {(board: number[], seat: number, size: number, touching: number[][]) => boolean}
 */
export function hasWon(board, seat, size, touching) {
  const seen = new Uint8Array(board.length);
  const waiting = Array.from({ length: size }, (_, along) => (seat === 0 ? along : along * size));
  for (const cell of waiting) {
    if (seen[cell] || board[cell] !== seat) continue;
    if (progress(cell, seat, size) === size - 1) return true;
    seen[cell] = 1;
    waiting.push(...touching[cell]);
  }
  return false;
}

// Fills the board at random many times, and takes the cell that the winner most often held.
import { EMPTY, hasWon, neighbours } from "../board.js";

/** @type {number[][]} */
let touching;

/** @param {import("../board.js").View} view */
function act({ seat, size, board, legal }) {
  touching ??= neighbours(size);
  const isInner = (/** @type {number} */ line) => line > 0 && line < size - 1;
  const first = board.indexOf(0);
  if (legal.includes("swap") && isInner(Math.floor(first / size)) && isInner(first % size)) {
    return "swap";
  }

  const cells = [...board.keys()].filter((cell) => board[cell] === EMPTY);
  const merit = board.map(() => 0);
  const reserve = fuelLeft() / 5;
  do {
    for (const cell of cells) board[cell] = Math.random() < 0.5 ? 0 : 1;
    const winner = hasWon(board, seat, size, touching) ? seat : 1 - seat;
    for (const cell of cells) if (board[cell] === winner) merit[cell]++;
  } while (fuelLeft() > reserve);
  return cells.reduce((best, cell) => (merit[cell] > merit[best] ? cell : best));
}

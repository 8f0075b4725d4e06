// Plays where its own shortest way across meets the opponent's.
import { EMPTY, neighbours, progress } from "../board.js";

/** @type {number[][]} */
let touching;

/** @param {import("../board.js").View} view */
function act({ size, board }) {
  touching ??= neighbours(size);
  const ways = [0, 1].flatMap((seat) =>
    [0, size - 1].map((side) => needs(board, size, seat, side)),
  );
  const length = (/** @type {number} */ cell) => ways.reduce((sum, way) => sum + way[cell], 0);
  const cells = [...board.keys()].filter((cell) => board[cell] === EMPTY);
  const shortest = Math.min(...cells.map(length));
  const best = cells.filter((cell) => length(cell) === shortest);
  return best[Math.floor(Math.random() * best.length)];
}

/**
 * By cell: how many more stones the seat needs to join it to one side.
 * @type {(board: number[], size: number, seat: number, side: number) => number[]}
 */
function needs(board, size, seat, side) {
  const stones = board.map(() => board.length);
  const edge = [...board.keys()].filter((cell) => progress(cell, seat, size) === side);
  const waiting = edge.map((cell) => [cell, 0]);
  for (const [cell, before] of waiting) {
    const needed = before + (board[cell] === EMPTY ? 1 : 0);
    if (board[cell] === 1 - seat || needed >= stones[cell]) continue;
    stones[cell] = needed;
    for (const other of touching[cell]) if (stones[other] > needed) waiting.push([other, needed]);
  }
  return stones;
}

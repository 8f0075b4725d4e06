// The rules of Hex.
import { EMPTY, hasWon, neighbours } from "./board.js";
import { picture } from "./picture.js";

const NAMES = ["Blue", "Orange"];

let size = 0;
let hasSwapRule = false;
/** @type {number[]} */
let board;
/** @type {number[][]} */
let touching;
/** @type {(number | "swap")[]} */
const played = [];

/** @param {RefereeSetup<{ size: number, swap: boolean }>} setup */
function start({ settings }) {
  ({ size, swap: hasSwapRule } = settings);
  board = Array(size * size).fill(EMPTY);
  touching = neighbours(size);
  return ask("Blue joins top and bottom, and orange joins left and right.");
}

/** @param {Json[]} moves */
function next(moves) {
  const seat = played.length % 2;
  const move = legalMoves().find((legal) => legal === moves[seat]);
  if (move === undefined) {
    const why = `played ${JSON.stringify(moves[seat])}, which is not among its legal moves`;
    const illegal = moves.map((own) => (own === null ? null : why));
    return { ...finish(1 - seat, `${NAMES[seat]} forfeits.`), illegal };
  }
  played.push(move);
  if (move === "swap") {
    const first = board.indexOf(0);
    board[first] = EMPTY;
    board[(first % size) * size + Math.floor(first / size)] = 1;
    return ask("Orange takes over the first stone.");
  }
  board[move] = seat;
  if (hasWon(board, seat, size, touching)) return finish(seat, `${NAMES[seat]} joins its sides.`);
  return ask(`${NAMES[seat]} plays in row ${Math.floor(move / size)}, column ${move % size}.`);
}

/** @returns {(number | "swap")[]} */
function legalMoves() {
  const cells = [...board.keys()].filter((cell) => board[cell] === EMPTY);
  return hasSwapRule && played.length === 1 ? [...cells, "swap"] : cells;
}

/** @param {string} news */
function ask(news) {
  const seat = played.length % 2;
  const view = { seat, size, board, last: played.at(-1) ?? null, legal: legalMoves() };
  return { ask: seat === 0 ? [view, null] : [null, view], show: show(news) };
}

/** @type {(winner: number, news: string) => RefereeStep} */
const finish = (winner, news) => ({ scores: winner === 0 ? [1, 0] : [0, 1], show: show(news) });

/** @param {string} news */
function show(news) {
  const rows = Array.from({ length: size }, (_, row) => {
    const cells = board.slice(row * size, (row + 1) * size);
    return " ".repeat(row) + cells.map((owner) => ".BO"[owner + 1]).join(" ");
  });
  return { text: [news, ...rows].join("\n"), svg: picture(board, size, played.at(-1)) };
}

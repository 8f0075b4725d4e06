// Draws a Hex board.
import { EMPTY } from "./board.js";

const COLOURS = ["#2563c9", "#e07a12"];
const [WIDTH, ROW_HEIGHT, MARGIN] = [40, 35, 30];

/** @type {(row: number, column: number) => number[]} */
const centre = (row, column) => [
  2 * MARGIN + (column + row / 2) * WIDTH,
  1.5 * MARGIN + row * ROW_HEIGHT,
];

/** The empty board, which never changes. */
let background = "";

/** @param {number} size */
function emptyBoard(size) {
  const [near, far] = [-0.9, size - 0.1];
  const corners = [centre(near, near), centre(near, far), centre(far, far), centre(far, near)];
  const middle = centre((size - 1) / 2, (size - 1) / 2);
  const sides = corners.map((corner, side) => {
    const points = [corner, corners[(side + 1) % 4], middle].flat().map(Math.round);
    return `<polygon points="${points}" fill="${COLOURS[side % 2]}"/>`;
  });
  const cells = Array.from({ length: size * size }, (_, cell) => {
    const [x, y] = centre(Math.floor(cell / size), cell % size);
    return `M${x} ${y - 23}l20 11v24l-20 11l-20-11v-24z`;
  });
  return `${sides.join("")}<path d="${cells.join("")}" fill="#f1e6cf" stroke="#8a7b5c"/>`;
}

/** @type {(board: number[], size: number, last: unknown) => string} */
export function picture(board, size, last) {
  background ||= emptyBoard(size);
  const stones = board.map((owner, cell) => {
    if (owner === EMPTY) return "";
    const [x, y] = centre(Math.floor(cell / size), cell % size);
    const ring = cell === last ? ' stroke="#111" stroke-width="4"' : "";
    return `<circle cx="${x}" cy="${y}" r="14" fill="${COLOURS[owner]}"${ring}/>`;
  });
  const [right, bottom] = centre(size - 1, size - 1);
  const box = `0 0 ${right + 2 * MARGIN} ${bottom + 1.5 * MARGIN}`;
  return `<svg viewBox="${box}">${background}${stones.join("")}</svg>`;
}

// Draws the table for whoever watches, with every card face up.
import { month } from "./hands.js";

const BRIGHTS = [1, 3, 8];

/** @typedef {{ seat: number, money: number, isPlaying: boolean, cards: number[] }} Seen */

/** @type {(card: number, place: number) => string} */
function drawCard(card, place) {
  const fill = BRIGHTS.includes(card) ? "#f6c945" : card <= 10 ? "#f3b3a6" : "#fff";
  return `<rect x="${130 + 34 * place}" width="30" height="38" rx="4" fill="${fill}"/><text x="${145 + 34 * place}" y="24" text-anchor="middle" fill="#111">${month(card)}</text>`;
}

/** @type {(players: Seen[], pot: number, nameOf: (cards: number[]) => string) => string} */
export function picture(players, pot, nameOf) {
  const rows = players.map(({ seat, money, isPlaying, cards }) => {
    const name = cards.length > 0 ? `<text x="206" y="24">${nameOf(cards)}</text>` : "";
    return `<g transform="translate(12 ${40 + 46 * seat})" opacity="${isPlaying ? 1 : 0.5}"><text y="24">Seat ${seat}: ${money}</text>${cards.map(drawCard).join("")}${name}</g>`;
  });
  return `<svg viewBox="0 0 400 ${44 + 46 * players.length}" font-family="sans-serif" font-size="15" fill="#fff"><rect width="100%" height="100%" rx="8" fill="#17583b"/><text x="12" y="26">Pot: ${pot}</text>${rows.join("")}</svg>`;
}

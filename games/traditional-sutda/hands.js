// What the hands are worth. To alter the game, change these two tables, and rules.md to match.

/** @typedef {{ name: string, fits: (cards: number[]) => boolean }} Hand */

export const month = (/** @type {number} */ card) => ((card - 1) % 10) + 1;
/** @type {(one: number, other: number) => Hand["fits"]} */
const exactly = (one, other) => (cards) => cards.includes(one) && cards.includes(other);
/** @type {(low: number, high: number) => Hand["fits"]} */
const months = (low, high) => (cards) =>
  Math.min(...cards.map(month)) === low && Math.max(...cards.map(month)) === high;
/** @type {(high: number, low: number) => number[]} */
const downFrom = (high, low) => Array.from({ length: high - low + 1 }, (_, step) => high - step);

/**
 * Strongest first. Two cards are the first of these that they fit.
 * @type {Hand[]}
 */
const HANDS = [
  { name: "38 gwangttaeng", fits: exactly(3, 8) },
  { name: "gwangttaeng", fits: (cards) => exactly(1, 8)(cards) || exactly(1, 3)(cards) },
  ...downFrom(10, 1).map((pair) => ({ name: `${pair} ttaeng`, fits: months(pair, pair) })),
  { name: "ali", fits: months(1, 2) },
  { name: "doksa", fits: months(1, 4) },
  { name: "gubbing", fits: months(1, 9) },
  { name: "jangbbing", fits: months(1, 10) },
  { name: "jangsa", fits: months(4, 10) },
  { name: "seryuk", fits: months(4, 6) },
  ...downFrom(9, 0).map((digit) => ({
    name: `${digit} kkeut`,
    fits: (/** @type {number[]} */ [one, other]) => (one + other) % 10 === digit,
  })),
];

/**
 * Each acts when the best of the other hands lies from `high` down to `low`, if its setting is on.
 * One of the `catchers` then wins, and one of the `rematches` has the cards dealt again.
 * @type {(Hand & { high: string, low: string, setting: "catchers" | "rematches" })[]}
 */
const SPECIALS = [
  {
    name: "amhaeng-eosa",
    fits: exactly(4, 7),
    high: "gwangttaeng",
    low: "gwangttaeng",
    setting: "catchers",
  },
  {
    name: "ttaengjabi",
    fits: exactly(3, 7),
    high: "9 ttaeng",
    low: "1 ttaeng",
    setting: "catchers",
  },
  {
    name: "meongteongguri gusa",
    fits: exactly(4, 9),
    high: "9 ttaeng",
    low: "0 kkeut",
    setting: "rematches",
  },
  { name: "gusa", fits: months(4, 9), high: "ali", low: "0 kkeut", setting: "rematches" },
];

/** @typedef {{ catchers: boolean, rematches: boolean }} Switches */

export const DECK = downFrom(20, 1);

/** @type {number[]} */
const knownPlaces = [];
/**
 * In HANDS, so that lower is better.
 * @type {(cards: number[]) => number}
 */
const placeOf = (cards) =>
  (knownPlaces[cards[0] * 32 + cards[1]] ??= HANDS.findIndex(({ fits }) => fits(cards)));
const placeOfName = (/** @type {string} */ wanted) =>
  HANDS.findIndex(({ name }) => name === wanted);
for (const name of SPECIALS.flatMap(({ high, low }) => [high, low])) {
  if (placeOfName(name) < 0) throw new Error(`SPECIALS names "${name}", which is not in HANDS`);
}
const ALL_PLACES = DECK.flatMap((one) =>
  downFrom(one - 1, 1).map((other) => placeOf([one, other])),
);

/** @type {(cards: number[], on: Switches) => (typeof SPECIALS)[0] | undefined} */
const specialOf = (cards, on) => SPECIALS.find(({ fits, setting }) => on[setting] && fits(cards));

/** @type {(cards: number[], on: Switches) => string} */
export const nameOf = (cards, on) => (specialOf(cards, on) ?? HANDS[placeOf(cards)]).name;

/** @param {number[]} cards */
export function strengthOf(cards) {
  const own = placeOf(cards);
  return ALL_PLACES.filter((place) => place > own).length / ALL_PLACES.length;
}

/**
 * The places among `hands` of those who stay in. If there are several, they have a rematch.
 * @type {(hands: number[][], on: Switches) => number[]}
 */
export function showdown(hands, on) {
  const everyone = [...hands.keys()];
  const places = hands.map(placeOf);
  const acts = (/** @type {number} */ own, /** @type {string} */ setting) => {
    const special = specialOf(hands[own], on);
    const best = Math.min(...places.filter((_, other) => other !== own));
    return (
      special?.setting === setting &&
      best >= placeOfName(special.high) &&
      best <= placeOfName(special.low)
    );
  };
  const catchers = everyone.filter((own) => acts(own, "catchers"));
  if (catchers.length > 0) return catchers;
  if (everyone.some((own) => acts(own, "rematches"))) return everyone;
  return everyone.filter((own) => places[own] === Math.min(...places));
}

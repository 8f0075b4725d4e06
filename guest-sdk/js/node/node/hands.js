// Sutda's hands. In the arena these are compiled into the runtime.
const DECK = Array.from({ length: 20 }, (_, index) => index + 1);
const GWANG = ["1-3", "1-8", "3-8"];
/** A rank is its kind of hand times this, plus what settles a tie. */
const KIND = 1000;

/** @type {(cards: number[]) => number[]} */
function ordered(cards) {
  if (!DECK.includes(cards?.[0]) || !DECK.includes(cards[1])) {
    throw new RangeError("a card is a number from 1 to 20, and a hand is [card, card]");
  }
  return [Math.min(cards[0], cards[1]), Math.max(cards[0], cards[1])];
}

/** @type {(cards: number[]) => number} */
function rank(cards) {
  const [low, high] = ordered(cards);
  const gwang = GWANG.indexOf(`${low}-${high}`);
  if (gwang >= 0) return (20 + gwang) * KIND;
  if (high - low === 10) return (9 + low) * KIND;
  const topFace = Math.max((low - 1) % 10, (high - 1) % 10) + 1;
  return ((low + high) % 10) * KIND + topFace * DECK.length + high;
}

/** @type {(cards: number[]) => string} */
function name(cards) {
  const kind = Math.floor(rank(cards) / KIND);
  if (kind >= 20) return `${GWANG[kind - 20]} gwang-ttaeng`;
  return kind >= 10 ? `${kind - 9} ttaeng` : `${kind} kkeut`;
}

/** @type {(cards: number[], opCard: number) => number} */
function wins(cards, opCard) {
  const mine = rank(cards);
  const unseen = DECK.filter((card) => card !== opCard && !cards.includes(card));
  return unseen.filter((card) => mine > rank([opCard, card])).length;
}

module.exports = { name, rank, wins };

// The rules of Bids. Each game starts with fresh variables, and Math.random is its deal.

/** @type {number[]} */
let prizes;
/** @type {number[][]} */
let hands;
/** @type {number[]} */
let scores;

/** @param {RefereeSetup<{ cards: number }>} setup */
function start({ seats, settings }) {
  const cards = () => Array.from({ length: settings.cards }, (_, place) => place + 1);
  prizes = shuffled(cards());
  hands = Array.from({ length: seats }, cards);
  scores = hands.map(() => 0);
  return step(`The first prize is ${prizes[0]}.`);
}

/** @param {Json[]} moves By seat. One may be any JSON, and is null once its bot has faulted. */
function next(moves) {
  // Use only what has been checked: a bid of 0 takes no prize.
  const bids = moves.map((move, seat) => hands[seat].find((card) => card === move) ?? 0);
  const illegal = moves.map((move, seat) =>
    move === null || bids[seat] ? null : `bid ${JSON.stringify(move)}, which is not in its hand`,
  );
  hands = hands.map((hand, seat) => hand.filter((card) => card !== bids[seat]));

  const [prize, highest] = [prizes[0], Math.max(...bids)];
  const winner = bids.indexOf(highest);
  const isTaken = highest > 0 && winner === bids.lastIndexOf(highest);
  if (isTaken) scores[winner] += prize;
  prizes.shift();
  return { ...step(`${isTaken ? `Seat ${winner}` : "Nobody"} takes the ${prize}.`), illegal };
}

/** @param {string} news */
function step(news) {
  const show = { text: `${news} The points are ${scores.join(", ")}.`, svg: picture() };
  if (prizes.length === 0) return { scores, show };
  // A view is all that its bot learns, so the order of the prizes stays out of it.
  const ask = hands.map((legal, seat) => ({ seat, prize: prizes[0], legal, hands, scores }));
  return { ask, show };
}

function picture() {
  const rows = hands.map((hand, seat) => {
    const y = 10 + 44 * seat;
    const cards = hand.map(
      (card) => `<rect x="${100 + 30 * card}" y="${y}" width="26" height="36" rx="4" fill="#fff"/>
        <text x="${113 + 30 * card}" y="${y + 23}" text-anchor="middle">${card}</text>`,
    );
    return `<text x="10" y="${y + 23}" fill="#fff">Seat ${seat}: ${scores[seat]}</text>${cards.join("")}`;
  });
  return `<svg viewBox="0 0 530 ${12 + 44 * hands.length}" font-family="sans-serif" font-size="15">
    <rect width="100%" height="100%" rx="8" fill="#17583b"/>${rows.join("")}</svg>`;
}

/** @param {number[]} cards */
function shuffled(cards) {
  for (let last = cards.length - 1; last > 0; last--) {
    const other = Math.floor(Math.random() * (last + 1));
    [cards[last], cards[other]] = [cards[other], cards[last]];
  }
  return cards;
}

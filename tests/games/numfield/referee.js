// Numfield, to compare with the built-in game in the tests and the benchmark.

const FAULT_SCORE = -1000;

/** @type {Record<string, number>} */
let settings;
/** @type {number[]} */
let scores;
let [turn, carry] = [0, 0];

/** @param {RefereeSetup<Record<string, number>>} setup */
function start(setup) {
  settings = setup.settings;
  scores = Array(setup.seats).fill(settings.score);
  return step(scores.map(() => 0));
}

/** @param {Json[]} moves */
function next(moves) {
  const isBet = moves.map(
    (move) => Number.isInteger(move) && Number(move) >= 0 && Number(move) <= settings["max-bet"],
  );
  const bets = moves.map((move, seat) => (isBet[seat] ? Number(move) : 0));
  const shares = bets.map((own) => bets.filter((bet) => bet > 0 && bet <= own).length);
  const [pot, allShares] = [sum(bets) + carry + settings.bonus, sum(shares)];
  const payouts = shares.map((own) => own && Math.floor((pot * own) / allShares));
  scores = scores.map((score, seat) =>
    score > 0 && !isBet[seat] ? FAULT_SCORE : score + payouts[seat] - bets[seat],
  );
  [turn, carry] = [turn + 1, pot - sum(payouts)];
  const illegal = moves.map((move, seat) => (move === null || isBet[seat] ? null : "made no bet"));
  return { ...step(bets), illegal };
}

/** @param {number[]} bets */
function step(bets) {
  if (turn === settings.turns || scores.filter((score) => score > 0).length < 2) return { scores };
  return {
    ask: scores.map((score, seat) => (score > 0 ? { seat, turn, carry, bets, scores } : null)),
  };
}

const sum = (/** @type {number[]} */ numbers) => numbers.reduce((one, other) => one + other);

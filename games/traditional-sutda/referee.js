// The course of a game of Traditional Sutda. It is one generator, in which `yield` asks for moves.
import { DECK, nameOf, showdown, strengthOf } from "./hands.js";
import { picture } from "./picture.js";

/**
 * @typedef {import("./hands.js").Switches & Record<"money" | "hands" | "ante" | "raises", number>} Settings
 * @typedef {{ seat: number, money: number, hasFaulted: boolean, isPlaying: boolean, paid: number, cards: number[] }} Player
 * @typedef {{ seat: number, move: string }} Bet
 */

/** How much of the pot each raise is. @type {Record<string, number>} */
const RAISES = { half: 0.5, full: 1 };

/** @type {Settings} */
let settings;
/** @type {Player[]} */
let players;
let [hand, pot] = [0, 0];
/** @type {Bet[]} */
let bets = [];
/** @type {{ bets: Bet[], winner: number, shown: (number[] | null)[] } | null} */
let last = null;
/** For the next step. @type {(string | null)[]} */
let illegal = [];
/** For the next step. @type {string[]} */
let news = [];
const course = game();

/** @param {RefereeSetup<Settings>} setup */
function start(setup) {
  settings = setup.settings;
  players = Array.from({ length: setup.seats }, (_, seat) => {
    return { seat, money: settings.money, hasFaulted: false, isPlaying: false, paid: 0, cards: [] };
  });
  return course.next().value;
}

/** @param {Json[]} moves */
function next(moves) {
  return course.next(moves).value;
}

/** @returns {Generator<RefereeStep, RefereeStep, Json[]>} */
function* game() {
  const canPlay = (/** @type {Player} */ it) => !it.hasFaulted && it.money >= settings.ante;
  while (hand < settings.hands && players.filter(canPlay).length > 1) {
    [hand, bets] = [hand + 1, []];
    for (const player of players)
      Object.assign(player, { isPlaying: canPlay(player), paid: 0, cards: [] });
    for (const player of playing()) pay(player, settings.ante);
    deal();
    news.push(`Hand ${hand} is dealt.`);
    yield* betting();
    yield* settle();
  }
  news.push("The game is over.");
  return step({ scores: players.map(({ money }) => money) });
}

/** @returns {Generator<RefereeStep, void, Json[]>} */
function* betting() {
  let [raises, waiting] = [0, playing().length];
  for (let turn = hand - 1; waiting > 0 && playing().length > 1; turn++) {
    const player = players[turn % players.length];
    if (!player.isPlaying) continue;
    const highest = Math.max(...players.map(({ paid }) => paid));
    const room = Math.min(...playing().map(({ money, paid }) => money + paid)) - highest;
    const mayRaise = raises < settings.raises && room > 0;
    const owed = highest - player.paid;
    const move = yield* ask(player, owed, [
      "die",
      "call",
      ...(mayRaise ? Object.keys(RAISES) : []),
    ]);
    const raise = Math.min(Math.ceil((RAISES[move] ?? 0) * (pot + owed)), room);
    if (move === "die") player.isPlaying = false;
    else pay(player, owed + raise);
    [raises, waiting] = raise > 0 ? [raises + 1, playing().length - 1] : [raises, waiting - 1];
    bets.push({ seat: player.seat, move });
    const deed = move === "die" ? "dies" : raise > 0 ? `raises by ${raise}` : "calls";
    news.push(`Seat ${player.seat} ${deed}. The pot is ${pot}.`);
  }
}

/**
 * Gives one of the legal moves. A seat that faults dies, and is dealt in no more.
 * @param {Player} player
 * @param {number} owed
 * @param {string[]} legal
 * @returns {Generator<RefereeStep, string, Json[]>}
 */
function* ask(player, owed, legal) {
  const { seat, cards } = player;
  const own = {
    seat,
    cards,
    name: nameOf(cards, settings),
    strength: strengthOf(cards),
    owed,
    legal,
  };
  const money = players.map((it) => it.money);
  const view = {
    ...own,
    hand,
    pot,
    money,
    playing: players.map((it) => it.isPlaying),
    bets,
    last,
    settings,
  };
  const answer = (yield step({ ask: players.map((it) => (it === player ? view : null)) }))[seat];
  const move = legal.find((known) => known === answer);
  if (move) return move;
  player.hasFaulted = true;
  const why = `played ${JSON.stringify(answer)}, which is none of ${legal.join(", ")}`;
  illegal = players.map((it) => (it === player && answer !== null ? why : null));
  return "die";
}

/** @returns {Generator<RefereeStep, void, Json[]>} */
function* settle() {
  const isShown = playing().length > 1;
  const shown = players.map(({ isPlaying, cards }) => (isShown && isPlaying ? cards : null));
  while (playing().length > 1) {
    const rivals = playing();
    news.push(...rivals.map(({ seat, cards }) => `Seat ${seat} shows ${nameOf(cards, settings)}.`));
    const stayers = showdown(
      rivals.map(({ cards }) => cards),
      settings,
    );
    rivals.forEach((rival, place) => (rival.isPlaying = stayers.includes(place)));
    if (stayers.length === 1) break;
    news.push("They have a rematch.");
    yield pause();
    deal();
  }
  const [winner] = playing();
  news.push(`Seat ${winner.seat} takes ${pot}.`);
  winner.money += pot;
  [pot, last] = [0, { bets, winner: winner.seat, shown }];
  yield pause();
}

const playing = () => players.filter(({ isPlaying }) => isPlaying);

/** @type {(player: Player, coins: number) => void} */
function pay(player, coins) {
  player.money -= coins;
  player.paid += coins;
  pot += coins;
}

function deal() {
  const deck = [...DECK];
  const draw = () => deck.splice(Math.floor(Math.random() * deck.length), 1)[0];
  // Every seat draws, so that who is still playing changes nobody's cards.
  for (const player of players) {
    const cards = [draw(), draw()];
    if (player.isPlaying) player.cards = cards;
  }
}

/** A step that asks nobody, so that the cards stay on show. */
const pause = () => step({ ask: players.map(() => null) });

/** @param {RefereeStep} outcome */
function step(outcome) {
  const svg = picture(players, pot, (cards) => nameOf(cards, settings));
  const whole = { ...outcome, illegal, show: { text: news.join("\n"), svg } };
  [illegal, news] = [[], []];
  return whole;
}

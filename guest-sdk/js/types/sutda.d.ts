// Sutda's hooks. Only onTurnStart is required. In field names `op` is the opponent.
//
//   function onGameStart(data: GameStart): void
//   function onRoundStart(data: RoundStart): void
//   function onTurnStart(data: TurnStart): Turn
//   function onRoundEnd(data: RoundEnd): void
//   function onGameEnd(data: GameEnd): void

/** Each from 1 to 20; 11 to 20 are second copies of 1 to 10. The opponent sees the first. */
type Cards = [number, number];
type Who = "me" | "op";

interface Turn {
  action: "raise" | "call" | "die";
  /** Paid in full. A raise is above the standing bet, a call equals it, and a die is 1. */
  money: number;
}

interface GameStart {
  my_money: number;
  op_money: number;
  rounds: number;
  rules: "classic" | "table-stakes";
}

interface RoundStart {
  /** Counts from 1. */
  round: number;
  my_money: number;
  op_money: number;
  my_cards: Cards;
  op_card: number;
  who_first: Who;
}

interface TurnStart {
  my_cards: Cards;
  op_card: number;
  /** The opponent's raise, whose `money` is the standing bet. Null when you open. */
  op_turn_result: Turn | null;
  /** What you hold now, after your earlier bets in this round. */
  my_money: number;
  op_money: number;
  pot: number;
}

interface RoundEnd {
  win: 1 | -1;
  last_turn_result: Turn;
  who_last: Who;
  my_money: number;
  op_money: number;
  my_cards: Cards;
  /** The second is 0 if the round ended with a die. */
  op_cards: Cards;
}

interface GameEnd {
  win: 1 | 0 | -1;
  my_money: number;
  op_money: number;
}

declare const sutda: {
  /** Higher for the stronger hand. */
  rank(cards: Cards): number;
  /** Such as "9 kkeut". */
  name(cards: Cards): string;
  /** How many of the 17 unseen cards, as the opponent's second card, the hand would beat. */
  wins(cards: Cards, opCard: number): number;
  /** `wins` as a chance from 0 to 1. */
  odds(cards: Cards, opCard: number): number;
  /** Whether there is a bet to call, and you can pay it. */
  canCall(data: TurnStart): boolean;
  /** Whether you can raise and keep one coin back, which a later die needs. */
  canRaise(data: TurnStart): boolean;
  /** The raise nearest to `money` that is legal and keeps one coin back; failing that, `call`. */
  raise(data: TurnStart, money: number): Turn;
  /** The cheapest way to stay in: a call, or a raise of 1 when opening; failing that, a die. */
  call(data: TurnStart): Turn;
  /** Gives up the round, which costs 1. */
  die(): Turn;
};

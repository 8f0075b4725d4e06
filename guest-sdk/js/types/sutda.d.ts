// Sutda's hooks and helpers. In field names `op` is the opponent.

/** Define these as functions at the top level. */
interface SutdaHooks {
  /** Called once, before the first round. */
  onGameStart?(data: GameStart): void;
  /** Called after each deal, before anyone bets. */
  onRoundStart?(data: RoundStart): void;
  /** Called each time it is your turn to bet, which can be several times a round. Return your move. */
  onTurnStart(data: TurnStart): Turn;
  /** Called after the pot is paid out. */
  onRoundEnd?(data: RoundEnd): void;
  /** Called last, when the result is decided. */
  onGameEnd?(data: GameEnd): void;
}

/** Each from 1 to 20; 11 to 20 are second copies of 1 to 10. The opponent sees the first. */
type Cards = [number, number];
type Who = "me" | "op";

interface Turn {
  /** A raise passes the turn, a call compares the hands, and a die gives up the pot. */
  action: "raise" | "call" | "die";
  /** Paid in full. A raise is above the standing bet, a call equals it, and a die is 1. */
  money: number;
}

interface GameStart {
  /** The coins that you start with. */
  my_money: number;
  /** The coins that the opponent starts with. */
  op_money: number;
  /** The most rounds that the game can have. */
  rounds: number;
  /** Whether a raise beyond the opponent's coins stands (classic) or is cut down (table-stakes). */
  rules: "classic" | "table-stakes";
}

interface RoundStart {
  /** This round's number, from 1. */
  round: number;
  /** Your coins, before any bet. */
  my_money: number;
  /** The opponent's coins, before any bet. */
  op_money: number;
  /** Your two cards, each from 1 to 20. The opponent sees the first. */
  my_cards: Cards;
  /** The opponent's open card. */
  op_card: number;
  /** Who opens the betting. */
  who_first: Who;
}

interface TurnStart {
  /** Your two cards, each from 1 to 20. The opponent sees the first. */
  my_cards: Cards;
  /** The opponent's open card. */
  op_card: number;
  /** The opponent's raise, whose `money` is the standing bet. Null when you open. */
  op_turn_result: Turn | null;
  /** What you hold now, after your earlier bets in this round. */
  my_money: number;
  /** What the opponent holds now, after its bets. */
  op_money: number;
  /** All that both of you have paid in this round. */
  pot: number;
}

interface RoundEnd {
  /** 1 if you took the pot, and -1 if the opponent did. */
  win: 1 | -1;
  /** The call or die that ended the round. */
  last_turn_result: Turn;
  /** Who made that move. */
  who_last: Who;
  /** Your coins, after the payout. */
  my_money: number;
  /** The opponent's coins, after the payout. */
  op_money: number;
  /** Your two cards. */
  my_cards: Cards;
  /** The opponent's two cards. The second is 0 if the round ended with a die. */
  op_cards: Cards;
}

interface GameEnd {
  /** 1 for a win, 0 for a draw and -1 for a loss. */
  win: 1 | 0 | -1;
  /** Your coins at the end. */
  my_money: number;
  /** The opponent's coins at the end. */
  op_money: number;
}

/** Helpers that judge a hand and make legal moves. */
declare const sutda: {
  /** A number that is higher for the stronger hand. */
  rank(cards: Cards): number;
  /** The hand's name, such as "9 kkeut". */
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
  /**
   * The cheapest way to stay in: a call, or a raise of 1 when opening; failing that, a die. It bets
   * the last coin unless a raise could follow, as under classic rules, where no answer would be legal.
   */
  call(data: TurnStart): Turn;
  /** Gives up the round, which costs 1. */
  die(): Turn;
};

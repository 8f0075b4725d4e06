import { listed } from "../format";
import type { GameRecord } from "../types";
import { Card, handName } from "./cards";
import type { Frame, GameView } from "./view";

export interface Turn {
  seat: number;
  action: "raise" | "call" | "die";
  money: number;
}

interface Round {
  cards: number[][];
  turns: Turn[];
  winner: number | null;
  money: number[];
}

export const VERBS = { raise: "raises", call: "calls", die: "dies for" };
const rounds = (record: GameRecord) => record.rounds as Round[];

const forfeiters = (record: GameRecord) => record.players.filter(({ fault }) => fault?.forfeit);

function frames(record: GameRecord): Frame[] {
  const played = rounds(record).flatMap(({ turns, winner }, index) => {
    const at = (turn: number) => ({ round: index + 1, turn, step: turn, isSettled: false });
    const betting = Array.from({ length: turns.length + 1 }, (_, turn) => at(turn));
    const payout = { ...at(turns.length), step: turns.length + 1, isSettled: true };
    return winner === null ? betting : [...betting, payout];
  });
  if (forfeiters(record).length === 0) return played;
  const last = played.at(-1) ?? { round: 0, turn: 0, step: 0 };
  return [...played, { ...last, isSettled: true, isForfeit: true }];
}

function scores(record: GameRecord): number[][] {
  return record.players.map(({ score }, seat) => {
    const money = [
      Number(record.settings.money),
      ...rounds(record).map(({ money }) => money[seat]),
    ];
    // A forfeit after a payout is in no round's money.
    return money.with(-1, score);
  });
}

/** One player's half of the table. `cards` are those that lie face up. */
export function Side(props: {
  name: string;
  seat: number;
  money: number;
  cards: number[];
  turns: Turn[];
  isUnseen?: boolean;
  isWinner: boolean;
}) {
  const { name, seat, money, cards, isUnseen } = props;
  const last = props.turns.findLast((turn) => turn.seat === seat);
  return (
    <div class={`side ${props.isWinner ? "winner" : ""}`}>
      <div class="who">
        <bdi class={`seat-name seat-${seat}`}>{name}</bdi>
        <span class="money">{money}</span>
      </div>
      <div class="cards">
        <Card card={cards[0]} />
        <Card card={cards[1]} isUnseen={isUnseen} />
      </div>
      <div class="said">
        <span>
          <b>{cards.length === 2 && handName(cards)}</b>
          {isUnseen && <span class="never-shown"> never shown</span>}
        </span>
        {last && <span class={`bet ${last.action}`}>{`${VERBS[last.action]} ${last.money}`}</span>}
      </div>
    </div>
  );
}

function Scene({ record, frame, me }: { record: GameRecord; frame: Frame; me: number }) {
  const round = rounds(record)[frame.round - 1] as Round | undefined;
  const turns = round?.turns.slice(0, frame.turn) ?? [];
  const paid = (seat?: number) =>
    turns.reduce(
      (sum, turn) => sum + (seat === undefined || turn.seat === seat ? turn.money : 0),
      0,
    );
  const before = (seat: number) =>
    rounds(record)[frame.round - 2]?.money[seat] ?? Number(record.settings.money);
  const winner = frame.isSettled && !frame.isForfeit ? (round?.winner ?? null) : null;
  const money = (seat: number) => {
    if (frame.isForfeit) return record.players[seat].score;
    return round && frame.isSettled ? round.money[seat] : before(seat) - paid(seat);
  };

  const side = (seat: number) => {
    const isShown = round && (seat === me || frame.isSettled);
    const isUnseen = isShown && seat !== me && turns.at(-1)?.action !== "call";
    return (
      <Side
        name={record.players[seat].name}
        seat={seat}
        money={money(seat)}
        cards={round?.cards[seat].slice(0, isShown ? 2 : 1) ?? []}
        turns={turns}
        isUnseen={isUnseen}
        isWinner={winner === seat}
      />
    );
  };
  return (
    <div class="felt">
      {side(1 - me)}
      <div class="pot">
        {frame.isForfeit ? (
          <>
            Forfeited by <bdi>{listed(forfeiters(record).map(({ name }) => name))}</bdi>
          </>
        ) : (
          <>
            {winner !== null && <bdi>{record.players[winner].name}</bdi>}{" "}
            <span>{winner === null ? "Pot" : "takes"}</span> <b>{paid()}</b>
          </>
        )}
      </div>
      {side(me)}
    </div>
  );
}

export const sutda: GameView = { scoreName: "Money", frames, scores, Scene };

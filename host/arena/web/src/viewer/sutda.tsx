import type { GameRecord } from "../types";
import { Card, handName } from "./cards";
import type { Frame, GameView } from "./view";

interface Round {
  cards: number[][];
  turns: { seat: number; action: "raise" | "call" | "die"; money: number }[];
  winner: number | null;
  money: number[];
}

const VERBS = { raise: "raises", call: "calls", die: "dies for" };
const rounds = (record: GameRecord) => record.rounds as Round[];

function frames(record: GameRecord): Frame[] {
  return rounds(record).flatMap(({ turns }, index) => [
    ...Array.from({ length: turns.length + 1 }, (_, turn) => ({
      round: index + 1,
      turn,
      isSettled: false,
    })),
    { round: index + 1, turn: turns.length, isSettled: true },
  ]);
}

function scores(record: GameRecord): number[][] {
  return [0, 1].map((seat) => [
    Number(record.settings.money),
    ...rounds(record).map(({ money }) => money[seat]),
  ]);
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
  const winner = frame.isSettled ? (round?.winner ?? null) : null;

  const side = (seat: number) => {
    const isShown = round && (seat === me || frame.isSettled);
    const last = turns.findLast((turn) => turn.seat === seat);
    return (
      <div class={`side ${winner === seat ? "winner" : ""}`}>
        <div class="who">
          <bdi class={`seat-name seat-${seat}`}>{record.players[seat].name}</bdi>
          <span class="money">
            {round && frame.isSettled ? round.money[seat] : before(seat) - paid(seat)}
          </span>
        </div>
        <div class="cards">
          <Card card={round?.cards[seat][0]} />
          <Card card={isShown ? round.cards[seat][1] : undefined} />
        </div>
        <div class="said">
          <b>{isShown && handName(round.cards[seat])}</b>
          {last && (
            <span class={`bet ${last.action}`}>{`${VERBS[last.action]} ${last.money}`}</span>
          )}
        </div>
      </div>
    );
  };
  return (
    <div class="felt">
      {side(1 - me)}
      <div class="pot">
        {winner === null ? (
          "Pot"
        ) : (
          <>
            <bdi>{record.players[winner].name}</bdi> takes
          </>
        )}{" "}
        <b>{paid()}</b>
      </div>
      {side(me)}
    </div>
  );
}

export const sutda: GameView = { scoreName: "Money", frames, scores, Scene };

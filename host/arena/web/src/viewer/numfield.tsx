import { signed } from "../format";
import { Table } from "../parts";
import type { GameRecord } from "../types";
import { type Frame, type GameView, oneFrameARound } from "./view";

interface Round {
  bets: number[];
  scores: number[];
  carry: number;
}

const FAULT_SCORE = -1000;
const rounds = (record: GameRecord) => record.rounds as Round[];

function history(record: GameRecord, seat: number): number[] {
  const { fault } = record.players[seat];
  const start = fault?.forfeit && fault.round === 0 ? FAULT_SCORE : Number(record.settings.score);
  return [start, ...rounds(record).map((round) => round.scores[seat])];
}

function Scene({ record, frame }: { record: GameRecord; frame: Frame }) {
  const round = rounds(record)[frame.round - 1] as Round | undefined;
  const highest = Math.max(1, ...(round?.scores ?? [Number(record.settings.score)]));
  return (
    <div class="board">
      <Table label="Bets and scores" head={["Bot", "Bet", "Gain", "Score"]}>
        {record.players.map(({ name }, seat) => {
          const scores = history(record, seat).slice(0, frame.round + 1);
          const [score, diedIn] = [scores[frame.round], scores.findIndex((then) => then <= 0)];
          const hasBet = round && score !== FAULT_SCORE && (diedIn < 0 || diedIn === frame.round);
          return (
            <tr>
              <th scope="row">
                <bdi class={`seat-name seat-${seat % 6}`}>{name}</bdi>
              </th>
              <td>{hasBet && <span class="bet">{round.bets[seat]}</span>}</td>
              <td>{hasBet && signed(score - scores[frame.round - 1])}</td>
              <td class="wide">
                {diedIn >= 0 ? (
                  `${score === FAULT_SCORE ? "forfeited" : "died"} ${diedIn === 0 ? "before turn 1" : `in turn ${diedIn}`}`
                ) : (
                  <span
                    class={`bar seat-${seat % 6}`}
                    style={{ width: `${(100 * score) / highest}%` }}
                  >
                    {score}
                  </span>
                )}
              </td>
            </tr>
          );
        })}
      </Table>
      <p class="soft">Carried over to the next pot: {round?.carry ?? 0}</p>
    </div>
  );
}

export const numfield: GameView = {
  scoreName: "Score",
  frames: oneFrameARound,
  // A forfeit's -1000 would flatten every other line.
  scores: (record) =>
    record.players.map((_, seat) => history(record, seat).map((score) => Math.max(score, 0))),
  Scene,
};

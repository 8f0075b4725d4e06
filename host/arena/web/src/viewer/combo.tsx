import { Table } from "../parts";
import type { GameRecord } from "../types";
import { type Frame, type GameView, oneFrameARound } from "./view";

interface Round {
  table: {
    letters: number[];
    starts: string;
    ends: string;
    pairs: string[];
    triples: string[];
    secret: string;
  };
  words: (string | null)[];
  points: number[];
}

const rounds = (record: GameRecord) => record.rounds as Round[];

function scores(record: GameRecord): number[][] {
  return record.players.map((_, seat) => {
    let total = 0;
    return [
      0,
      ...rounds(record).map(
        ({ words, points }) => (total = words[seat] ? total + points[seat] : 0),
      ),
    ];
  });
}

function Tiles({ word, table }: { word: string; table: Round["table"] }) {
  const covers = (combos: string[], at: number) =>
    combos.some((combo) =>
      [...combo].some((_, back) => at >= back && word.startsWith(combo, at - back)),
    );
  return (
    <span class="tiles" role="img" aria-label={word}>
      {[...word].map((letter, at) => (
        <span
          class={covers(table.triples, at) ? "triple" : covers(table.pairs, at) ? "double" : ""}
        >
          {letter}
          <sub>{table.letters[letter.charCodeAt(0) - "a".charCodeAt(0)]}</sub>
        </span>
      ))}
    </span>
  );
}

function Scene({ record, frame }: { record: GameRecord; frame: Frame }) {
  const round = rounds(record)[frame.round - 1] as Round | undefined;
  const totals = scores(record);
  return (
    <div class="board">
      <Table label="Words and points" head={["Bot and word", "Points", "Total"]}>
        {record.players.map(({ name }, seat) => {
          const word = round?.words[seat];
          return (
            <tr>
              <th scope="row">
                <bdi class={`seat-name seat-${seat % 6}`}>{name}</bdi>
                <div>
                  {round && (word ? <Tiles word={word} table={round.table} /> : "forfeited")}
                </div>
              </th>
              <td>{round?.points[seat]}</td>
              <td>{totals[seat][frame.round]}</td>
            </tr>
          );
        })}
      </Table>
      {round && (
        <p class="soft">
          <span class="double">×2</span> {round.table.pairs.join(" ")} ·{" "}
          <span class="triple">×3</span> {round.table.triples.join(" ")} · +6 starting with{" "}
          {round.table.starts} · +3 ending with {round.table.ends} · +500 {round.table.secret}
        </p>
      )}
    </div>
  );
}

export const combo: GameView = { scoreName: "Total", frames: oneFrameARound, scores, Scene };

import { useState } from "preact/hooks";
import { Table } from "../parts";
import type { GameRecord } from "../types";
import { type Frame, type GameView, oneFrameARound } from "./view";

interface Show {
  text: string;
  svg?: string;
}

interface Round {
  opening?: Show;
  moves: unknown[];
  show?: Show;
}

const MAX_SHOWN_MOVE_LENGTH = 200;
const MALFORMED =
  "The picture is not well-formed SVG. In its texts, write & as &amp; and < as &lt;.";
const SVG_NAMESPACE = 'xmlns="http://www.w3.org/2000/svg"';

/** As an image, an SVG can run no script and load nothing. There it needs its namespace. */
function imageOf(svg: string): string {
  const hasNamespace = /<svg\b[^>]*\sxmlns\s*=/.test(svg);
  const whole = hasNamespace ? svg : svg.replace("<svg", `<svg ${SVG_NAMESPACE}`);
  return `data:image/svg+xml,${encodeURIComponent(whole.trim())}`;
}

function moveText(move: unknown): string {
  const json = move === null || move === undefined ? "" : JSON.stringify(move);
  return json.length > MAX_SHOWN_MOVE_LENGTH ? `${json.slice(0, MAX_SHOWN_MOVE_LENGTH)}…` : json;
}

function Scene({ record, frame }: { record: GameRecord; frame: Frame }) {
  const [malformed, setMalformed] = useState<string>();
  const rounds = record.rounds as Round[];
  const round = rounds[frame.round - 1] as Round | undefined;
  // A picture stays until there is another.
  const pictured = rounds.findLast(({ show }, at) => at < frame.round && show?.svg);
  const svg = (pictured?.show ?? rounds[0]?.opening)?.svg;
  const text = (round ? round.show : rounds[0]?.opening)?.text;
  const house = (record.house ?? []).map((name) => `the house's ${name}`);
  const isOver = frame.round === rounds.length;
  return (
    <div class="board plugin">
      {svg && svg !== malformed && (
        <img src={imageOf(svg)} alt="The game's picture" onError={() => setMalformed(svg)} />
      )}
      {svg && svg === malformed && <p class="bad">{MALFORMED}</p>}
      <pre tabIndex={0}>{text}</pre>
      <Table label="Seats and moves" head={["Bot", "Seat", "Move", "Final score"]}>
        {[...record.players.map(({ name }) => name), ...house].map((name, seat) => (
          <tr>
            <th scope="row">
              <bdi class={`seat-name seat-${seat % 6}`}>{name}</bdi>
            </th>
            <td>{seat}</td>
            <td class="wide">
              <code>{moveText(round?.moves[seat])}</code>
            </td>
            <td>{isOver && record.players[seat]?.score}</td>
          </tr>
        ))}
      </Table>
    </div>
  );
}

/** A plug-in game has scores only at its end, and so no chart. */
export const plugin: GameView = { scoreName: "", frames: oneFrameARound, scores: () => [], Scene };

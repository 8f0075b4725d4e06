import { useEffect, useMemo, useState } from "preact/hooks";
import { faultTitle, listed, settingsText } from "../format";
import { gamesIn, type Tally, tallyOf } from "../tally";
import type { Fault, GameRecord } from "../types";
import { Chart } from "./chart";
import { combo } from "./combo";
import { Log } from "./log";
import { numfield } from "./numfield";
import { plain } from "./plain";
import { plugin } from "./plugin";
import { sutda } from "./sutda";
import type { GameView } from "./view";

const VIEWS = new Map<string, GameView>(Object.entries({ sutda, numfield, combo }));
const SPEEDS = [1, 2, 5, 20, 100];
const STEPS_A_SECOND = 1.5;
const FASTEST_REDRAW_MS = 30;

interface Props {
  record: GameRecord;
  /** Whose side to take. */
  me?: number;
  /** Where to open, paused. */
  round?: number;
  /** Counting this game. */
  tally?: Tally;
  onClearTally?: () => void;
  /** Makes the button, if any, that shows a fault's line. */
  lineButton?: (fault: Fault, seat: number) => preact.ComponentChild;
}

function verdict({ players }: GameRecord): string {
  const forfeited = (player: (typeof players)[0]) => player.fault?.forfeit;
  const [first, rest] = [
    players.filter(({ rank }) => rank === 1),
    players.filter(({ rank }) => rank > 1),
  ];
  if (players.every(forfeited)) return "Nobody finishes";
  if (first.length > 1) return `${listed(first.map(({ name }) => name))} draw`;
  if (rest.length === 0) return `${first[0].name} scores ${first[0].score}`;
  if (rest.every(forfeited)) return `${first[0].name} wins by forfeit`;
  return `${first[0].name} wins, ${first[0].score} to ${Math.max(...rest.map(({ score }) => score))}`;
}

/** Give it a new `key` for each record. */
export function Viewer({
  record,
  me = 0,
  round,
  tally = tallyOf(record, me),
  onClearTally,
  lineButton,
}: Props) {
  const view = record.game_sha256 ? plugin : (VIEWS.get(record.game) ?? plain);
  const frames = useMemo(
    () => [{ round: 0, turn: 0, step: 0, isSettled: false }, ...view.frames(record)],
    [record, view],
  );
  const lines = useMemo(() => view.scores(record), [record, view]);
  const last = frames.length - 1;
  const endOf = (wanted: number) =>
    Math.max(
      0,
      frames.findLastIndex((frame) => frame.round <= wanted),
    );

  const [at, setAt] = useState(() => (round === undefined ? 0 : endOf(round)));
  const [wantsPlay, setPlaying] = useState(
    round === undefined && !matchMedia("(prefers-reduced-motion)").matches,
  );
  const [speed, setSpeed] = useState(2);
  const isPlaying = wantsPlay && at < last;
  useEffect(() => {
    if (!isPlaying) return;
    const stepMs = 1000 / (STEPS_A_SECOND * speed);
    const stride = Math.ceil(FASTEST_REDRAW_MS / stepMs);
    const timer = setInterval(() => setAt((now) => Math.min(now + stride, last)), stepMs * stride);
    return () => clearInterval(timer);
  }, [isPlaying, speed, last]);

  function goTo(index: number) {
    setPlaying(false);
    setAt(Math.max(0, Math.min(index, last)));
  }
  function toggle() {
    if (at === last) setAt(0);
    setPlaying(!isPlaying);
  }
  const frame = frames[at];
  const counters = {
    TURN: frame.turn,
    ROUND: frame.round,
    GAME: gamesIn(tally),
    WIN: tally.wins,
    DRAW: tally.draws,
    LOSE: tally.losses,
  };
  return (
    <section class="viewer" aria-label="Replay">
      <h2 aria-live="polite">{verdict(record)}</h2>
      {record.players.map(
        ({ name, fault }, seat) =>
          fault && (
            <div class="banner" role="alert">
              <b>
                {faultTitle(name, fault)} ({fault.kind})
              </b>
              <pre>{fault.message}</pre>
              <div class="row">
                <button onClick={() => goTo(endOf(fault.round))}>
                  {fault.round === 0 ? "Go to the start" : `Go to round ${fault.round}`}
                </button>
                {lineButton?.(fault, seat)}
              </div>
            </div>
          ),
      )}
      <div class="tally">
        <dl class="counters">
          {Object.entries(counters).map(([name, value]) => (
            <div>
              <dt>{name}</dt>
              <dd data-counter={name}>{value}</dd>
            </div>
          ))}
        </dl>
        {onClearTally && (
          <button
            title="They also start afresh with other code, opponents or rules"
            aria-label="Clear the counters"
            onClick={onClearTally}
          >
            Clear
          </button>
        )}
      </div>
      <view.Scene record={record} frame={frame} me={me} />
      <div class="row controls">
        <button class="play" onClick={toggle}>
          {isPlaying ? "Pause" : "Play"}
        </button>
        <button aria-label="Step back" onClick={() => goTo(at - 1)}>
          ‹
        </button>
        <button aria-label="Step forward" onClick={() => goTo(at + 1)}>
          ›
        </button>
        <input
          type="range"
          aria-label="Position"
          aria-valuetext={`round ${frame.round}, turn ${frame.turn}`}
          max={last}
          value={at}
          onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
        />
        <select
          aria-label="Speed"
          value={speed}
          onChange={(event) => setSpeed(Number(event.currentTarget.value))}
        >
          {SPEEDS.map((times) => (
            <option value={times}>{times}×</option>
          ))}
        </select>
      </div>
      {lines.length > 0 && (
        <Chart
          title={view.scoreName}
          lines={lines}
          round={frame.round}
          onPick={(picked) => goTo(endOf(picked))}
        />
      )}
      <Log record={record} frame={frame} isOver={at === last} />
      <p class="soft small">
        {settingsText(record.settings)}
        {record.terms === "equal-work" && ", terms: equal-work"}, seed: {record.seed}
      </p>
    </section>
  );
}

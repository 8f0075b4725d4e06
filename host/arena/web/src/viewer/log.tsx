import { useMemo } from "preact/hooks";
import type { GameRecord, Seat } from "../types";
import type { Frame } from "./view";

/** More would make each step of the replay slow. */
const MAX_SHOWN = 300;
const NOTHING_YET = "What a bot prints appears here, newest first.";
const FROM_MOVES =
  "This game could not be played again, so it is shown from its stored moves, without what the bots printed.";

/** An early record has no steps. Its lines wait for the round's end, so that none comes too soon. */
function isPrintedBy({ round, step }: Seat["log"][0], frame: Frame): boolean {
  if (round !== frame.round || round === 0) return round <= frame.round;
  return step === undefined ? frame.isSettled : step <= frame.step;
}

export function Log({
  record,
  frame,
  isOver,
}: {
  record: GameRecord;
  frame: Frame;
  isOver: boolean;
}) {
  const entries = useMemo(() => {
    const all = record.players.flatMap(({ log }, seat) => log.map((entry) => ({ ...entry, seat })));
    return all.sort((a, b) => a.round - b.round || (a.step ?? 0) - (b.step ?? 0)).reverse();
  }, [record]);
  const shown = entries.filter((entry) => isOver || isPrintedBy(entry, frame)).slice(0, MAX_SHOWN);
  return (
    <div class="log" tabIndex={0} role="group" aria-label="Log, newest first">
      {shown.length === 0 && <p class="soft">{record.from_moves ? FROM_MOVES : NOTHING_YET}</p>}
      {shown.map((entry) => (
        <p>
          <span class="soft">{entry.round}</span>
          <bdi class={`seat-name seat-${entry.seat % 6}`}>{record.players[entry.seat].name}</bdi>
          <bdi class="text">{entry.text}</bdi>
        </p>
      ))}
    </div>
  );
}

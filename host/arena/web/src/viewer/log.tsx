import { useMemo } from "preact/hooks";
import type { GameRecord } from "../types";

/** More would make each step of the replay slow. */
const MOST_SHOWN = 300;

export function Log({ record, round }: { record: GameRecord; round: number }) {
  const entries = useMemo(() => {
    const all = record.players.flatMap(({ log }, seat) => log.map((entry) => ({ ...entry, seat })));
    return all.sort((a, b) => a.round - b.round).reverse();
  }, [record]);
  const shown = entries.filter((entry) => entry.round <= round).slice(0, MOST_SHOWN);
  return (
    <div class="log" tabIndex={0} role="group" aria-label="Log, newest first">
      {shown.length === 0 && <p class="soft">What a bot prints appears here, newest first.</p>}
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

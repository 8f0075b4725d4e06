// What was done before logging in goes with its author, and is not left for the next person.
import { inBrowser, inTab } from "../storage";
import { CODE, HISTORY, type HistoryEntry } from "./draft";

/** Moves all keys of one folder to another. Returns the games in which both had drafts. */
export function adoptWork(from: string, to: string): Set<string> {
  const moved = (key: string) => to + key.slice(from.length);
  const ownEntries = inBrowser.keys(to).filter((key) => key.includes(HISTORY));
  const merged = new Set<string>();
  for (const key of inBrowser.keys(from)) {
    if (!inBrowser.move(key, moved(key)) || !key.includes(HISTORY)) continue;
    const [place] = moved(key).split(HISTORY);
    if (ownEntries.some((own) => own.startsWith(place + HISTORY))) {
      merged.add(key.slice(from.length).split("/")[0]);
    }
    const entry = inBrowser.get<HistoryEntry>(moved(key));
    if (entry && isAtWork(place + CODE)) {
      inBrowser.set(moved(key), { ...entry, note: "written while logged out", isAside: true });
    }
  }
  for (const key of inTab.keys(from)) {
    if (key.endsWith(CODE) && isAtWork(moved(key))) inTab.remove(key);
    else inTab.move(key, moved(key));
  }
  return merged;
}

/** A draft that this tab had open before a log-in ended comes back, whatever was typed meanwhile. */
const isAtWork = (codeKey: string): boolean => inTab.get(codeKey) !== undefined;

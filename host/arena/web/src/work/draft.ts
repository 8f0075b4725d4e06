// The code in one tab's editor, and the history that all tabs add to.
//
// A tab only ever rewrites a history entry that it began itself, so no tab overwrites another.
import { signal } from "@preact/signals";
import { inBrowser, inTab, uniqueId } from "../storage";
import { Kept } from "./kept";

/** For each account, game and language. */
export const KEPT_ENTRIES = 50;
const LONGEST_ENTRY_MS = 5 * 60_000;

export interface HistoryEntry {
  text: string;
  /** When it was last changed, in milliseconds. */
  saved: number;
  /** What became of it or where it came from, such as "submitted as odds, version 2". */
  note?: string;
  /** The tab that wrote it. */
  tab?: string;
}

export const thisTab: string = inTab.get("tab") ?? uniqueId();
inTab.set("tab", thisTab);

export const historyFolder = (place: string): string => `${place}/history/`;

export class Draft {
  readonly starter: string;
  /** False while the browser refuses to store the text. */
  readonly isSaved = signal(true);
  /** What the editor needs in order to undo, after a visit to another page. */
  editorState?: unknown;

  private readonly folder: string;
  private readonly current: Kept<string>;
  /** The entry that typing rewrites. */
  private open?: { key: string; began: number };

  /** `place` is the start of all its keys. */
  constructor(place: string, starter: string) {
    this.starter = starter;
    this.folder = historyFolder(place);
    this.current = new Kept(`${place}/text`, this.history()[0]?.text ?? starter);
  }

  get text(): string {
    return this.current.value;
  }

  get isStarter(): boolean {
    return this.text === this.starter;
  }

  /** Newest first. */
  history(): (HistoryEntry & { key: string })[] {
    const entries = inBrowser.keys(this.folder).flatMap((key) => {
      const entry = inBrowser.get<HistoryEntry>(key);
      return typeof entry?.text === "string" ? [{ ...entry, key }] : [];
    });
    return entries.sort((a, b) => b.saved - a.saved);
  }

  edit(text: string): void {
    const isOld = this.open && Date.now() - this.open.began > LONGEST_ENTRY_MS;
    if (isOld || removesMost(this.text, text)) this.open = undefined;
    this.save(text);
  }

  /** Puts other code in the editor. What was there stays in the history. */
  replace(text: string, note?: string): void {
    this.checkpoint();
    this.save(text, note);
    this.open = undefined;
  }

  /** Keeps the text as it is now in the history, whatever is typed next. */
  checkpoint(note?: string): void {
    if (!this.isStarter) this.save(this.text, note);
    this.open = undefined;
  }

  private save(text: string, note?: string): void {
    this.current.value = text;
    if (!this.open) {
      note ??= this.history().find((entry) => entry.text === text)?.note;
      this.prune(text);
      this.open = { key: this.folder + uniqueId(), began: Date.now() };
    }
    const [key, entry] = [this.open.key, { text, saved: nextMoment(), note, tab: thisTab }];
    let isSaved = inBrowser.set(key, entry);
    // Older drafts may make room, but only if that is enough and never the one before this.
    const spare = isSaved ? [] : this.history().slice(2).reverse();
    if (spare.reduce((length, old) => length + old.text.length, 0) >= text.length) {
      for (const old of spare) {
        if (isSaved) break;
        inBrowser.remove(old.key);
        isSaved = inBrowser.set(key, entry);
      }
    }
    this.isSaved.value = isSaved;
  }

  /** Makes room for a new entry with this text. */
  private prune(text: string): void {
    const seen = new Set([text]);
    for (const entry of this.history()) {
      if (seen.has(entry.text) || seen.size >= KEPT_ENTRIES) inBrowser.remove(entry.key);
      else seen.add(entry.text);
    }
  }
}

let latestMoment = 0;

/** Now, but never the same twice, so that entries keep their order. */
function nextMoment(): number {
  latestMoment = Math.max(Date.now(), latestMoment + 1);
  return latestMoment;
}

/** As pasting over everything does. */
function removesMost(before: string, after: string): boolean {
  const shorter = Math.min(before.length, after.length);
  let same = 0;
  while (same < shorter && before[same] === after[same]) same++;
  for (let back = 1; same < shorter && before.at(-back) === after.at(-back); back++) same++;
  return before.length - same > Math.max(1, before.length / 2);
}

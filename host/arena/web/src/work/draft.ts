// The code in one tab's editor, and the history that all tabs add to.
//
// A tab only ever rewrites a history entry that it began itself, so no tab overwrites another.
import { signal } from "@preact/signals";
import { inBrowser, inTab, uniqueId } from "../storage";
import { Kept } from "./kept";
import type { Basis } from "./source";

/** For each account, game and language. */
export const KEPT_ENTRIES = 50;
const MAX_ENTRY_MS = 5 * 60_000;

export interface Code {
  text: string;
  basis?: Basis;
  /** When it was typed or opened, in milliseconds. The starter has no such time. */
  changed?: number;
}

export interface HistoryEntry extends Code {
  /** When it was last changed, in milliseconds. */
  saved: number;
  /** What became of it or where it came from, such as "submitted as odds, version 2". */
  note?: string;
  /** Whether a new tab should pass over it. */
  isAside?: boolean;
}

type StoredEntry = HistoryEntry & { key: string };

/** What follows a draft's place in its keys: the tab's own code, and the browser's entries. */
export const [CODE, HISTORY] = ["/code", "/history/"];

export class Draft {
  readonly starter: string;
  /** False while the browser refuses to store the text. */
  readonly isSaved = signal(true);
  /** What the editor needs in order to undo, after a visit to another page. */
  editorState?: unknown;

  private readonly folder: string;
  private readonly current: Kept<Code>;
  /** The entry that typing rewrites. */
  private open?: { key: string; began: number };

  /** By text: the code on either side of each replacement, which undo and redo bring back whole. */
  private readonly aroundReplacements = new Map<string, Code>();
  private replacements = 0;

  /** `place` is the start of all its keys. */
  constructor(place: string, starter: string) {
    this.starter = starter;
    this.folder = place + HISTORY;
    const latest = this.history().find(({ isAside }) => !isAside);
    if (latest && inTab.get(place + CODE) === undefined) {
      inTab.set(place + CODE, codeOf(latest));
    }
    this.current = new Kept<Code>(place + CODE, { text: starter });
  }

  get text(): string {
    return this.current.value.text;
  }

  get code(): Code {
    return this.current.value;
  }

  get isStarter(): boolean {
    return this.text === this.starter;
  }

  /** Newest first. */
  history(): StoredEntry[] {
    const entries = inBrowser.keys(this.folder).flatMap((key) => {
      const entry = inBrowser.get<HistoryEntry>(key);
      return typeof entry?.text === "string" ? [{ ...entry, key }] : [];
    });
    return entries.sort((a, b) => b.saved - a.saved);
  }

  edit(text: string): void {
    const undoneTo = this.aroundReplacements.get(text);
    if (undoneTo) return this.replace(undoneTo);
    const isOld = this.open && Date.now() - this.open.began > MAX_ENTRY_MS;
    if (isOld || removesMost(this.text, text)) this.open = undefined;
    const repeatsAnEntry = !this.open && this.history().some((entry) => entry.text === text);
    this.save({ ...this.code, text, changed: Date.now() });
    // It has taken that entry's place, so the next key must not rewrite it.
    if (repeatsAnEntry) this.open = undefined;
  }

  /** Puts other code in the editor. What was there stays in the history. */
  replace(code: Code, note?: string): void {
    this.aroundReplacements.set(this.text, this.code).set(code.text, code);
    this.replacements++;
    this.checkpoint();
    this.save(codeOf(code), note);
    this.open = undefined;
  }

  /** Keeps the text as it is now in the history, whatever is typed next. */
  checkpoint(): void {
    if (!this.isStarter) this.save(this.code);
    this.open = undefined;
  }

  /** Sets the code aside to be submitted. Call the result with the version that it became. */
  beginSubmission(): (basis: Basis) => void {
    const { code: sent, replacements } = this;
    this.checkpoint();
    return (basis) => {
      const now = this.code;
      const followsOn = replacements === this.replacements;
      this.replace({ ...sent, basis }, `submitted as ${basis.name}, version ${basis.version}`);
      if (now.text !== sent.text) this.replace(followsOn ? { ...now, basis } : now);
    };
  }

  private save(code: Code, note?: string): void {
    const { text } = code;
    this.current.value = code;
    if (!this.open) {
      const entries = this.history();
      note ??= entries.find((entry) => entry.text === text)?.note;
      this.prune(entries, text);
      this.open = { key: this.folder + uniqueId(), began: Date.now() };
    }
    const [key, entry] = [this.open.key, { ...code, saved: nextMoment(), note }];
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
  private prune(entries: StoredEntry[], text: string): void {
    const seen = new Set([text]);
    for (const entry of entries) {
      if (seen.has(entry.text) || seen.size >= KEPT_ENTRIES) inBrowser.remove(entry.key);
      else seen.add(entry.text);
    }
  }
}

const codeOf = ({ text, basis, changed }: Code): Code => ({ text, basis, changed });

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

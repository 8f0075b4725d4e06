// Whose work is whose, in a browser that several people use. Keys are `work/OWNER/GAME/...`.
import { inBrowser, inTab } from "../storage";
import type { Game, Me } from "../types";
import { Bench, LANGUAGES } from "./bench";
import { type HistoryEntry, historyFolder, thisTab } from "./draft";

const GUEST = "work/guest/";

/** With the name too, since another arena at the same address would give out the same ids. */
const folderOf = ({ id, name }: Me): string =>
  name === null ? GUEST : `work/${id}-${encodeURIComponent(name)}/`;

let present: { folder: string; benches: Map<string, Bench> } | undefined;

export function benchOf(me: Me, game: Game): Bench {
  const folder = folderOf(me);
  if (present?.folder !== folder) {
    present = { folder, benches: new Map() };
    upgradeFirstRelease();
    if (folder !== GUEST) adoptGuestWork(folder);
  }
  const bench = present.benches.get(game.name) ?? new Bench(folder + game.name, game);
  present.benches.set(game.name, bench);
  return bench;
}

const erasures = new BroadcastChannel("erasures");
erasures.onmessage = ({ data: folder }: MessageEvent<string>) => erase(folder);

/** In every open tab, since each has a copy of its own draft. */
export function eraseWork(me: Me): void {
  erase(folderOf(me));
  erasures.postMessage(folderOf(me));
}

function erase(folder: string): void {
  for (const shelf of [inTab, inBrowser]) shelf.keys(folder).forEach((key) => shelf.remove(key));
}

/** What was done before logging in goes with its author, and is not left for the next person. */
function adoptGuestWork(folder: string): void {
  const adopted = (key: string) => folder + key.slice(GUEST.length);
  const gameOf = (key: string) => key.split("/")[2];
  const ownGames = new Set(inBrowser.keys(folder).map(gameOf));
  const ownInTab = new Set(inTab.keys(GUEST));
  // What another tab left may be someone else's, so it never displaces the account's own work.
  const isOwn = (key: string) =>
    ownInTab.has(key) ||
    inBrowser.get<HistoryEntry>(key)?.tab === thisTab ||
    !ownGames.has(gameOf(key));
  for (const key of inBrowser.keys(GUEST).filter(isOwn)) inBrowser.move(key, adopted(key));
  for (const key of ownInTab) inTab.move(key, adopted(key));
}

/** The first release kept `code.GAME.LANGUAGE`, `name.GAME` and `language` as plain text, for anyone. */
function upgradeFirstRelease(): void {
  const language = inBrowser.getText("language");
  for (const key of [...inBrowser.keys("code."), ...inBrowser.keys("name.")]) {
    const [kind, game, extension] = key.split(".");
    const text = inBrowser.getText(key) ?? "";
    // It goes first, or the storage might have no room for both.
    inBrowser.remove(key);
    if (kind === "name") inBrowser.set(`${GUEST}${game}/name`, text);
    else
      inBrowser.set(`${historyFolder(`${GUEST}${game}/${extension}`)}first`, {
        text,
        saved: Date.now(),
      });
    if (language && language in LANGUAGES) inBrowser.set(`${GUEST}${game}/language`, language);
  }
  inBrowser.remove("language");
}

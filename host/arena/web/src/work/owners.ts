// Whose work is whose, in a browser that several people use. Keys are `work/OWNER/GAME/...`.
import { inBrowser, inTab, uniqueId } from "../storage";
import type { Game, Me } from "../types";
import { adoptWork } from "./adoption";
import { Bench } from "./bench";
import { upgradeFirstRelease } from "./first-release";

const LOGGED_OUT = "work/nobody/";

/** With the name too, since another arena at the same address would give out the same ids. */
const folderOf = ({ id, name }: Me): string =>
  name === null ? LOGGED_OUT : `work/${id}-${encodeURIComponent(name)}/`;

let owner = { folder: "", benches: new Map<string, Bench>(), mergedGames: new Set<string>() };

/** To be called whenever the visitor may have changed, before anything is drawn for them. */
export function handWorkTo(me: Me): void {
  const folder = folderOf(me);
  if (folder === owner.folder) return;
  upgradeFirstRelease(LOGGED_OUT);
  catchUpWithEmptying(folder);
  const mergedGames = folder === LOGGED_OUT ? new Set<string>() : adoptWork(LOGGED_OUT, folder);
  if (folder !== LOGGED_OUT) noteEmptied(LOGGED_OUT);
  owner = { folder, benches: new Map(), mergedGames };
}

/** Each contest has drafts of its own. */
const placeOf = ({ name, contest }: Game): string => (contest ? `${name}@${contest.name}` : name);

export function benchFor(game: Game): Bench {
  const place = placeOf(game);
  const bench = owner.benches.get(place) ?? new Bench(owner.folder + place, game);
  owner.benches.set(place, bench);
  return bench;
}

/** Whether logging in brought drafts to an account that had some of its own. */
export const hasMergedDrafts = (game: Game): boolean => owner.mergedGames.has(placeOf(game));

const erasures = new BroadcastChannel("erasures");
erasures.onmessage = ({ data: folder }: MessageEvent<string>) => erase(folder);

/** In every open tab, since each has a copy of its own draft. */
export function eraseWork(me: Me): void {
  erase(folderOf(me));
  noteEmptied(folderOf(me));
  erasures.postMessage(folderOf(me));
}

function erase(folder: string): void {
  for (const shelf of [inTab, inBrowser]) shelf.keys(folder).forEach((key) => shelf.remove(key));
}

function noteEmptied(folder: string): void {
  inBrowser.set(`emptied/${folder}`, uniqueId());
}

/** A tab that was on another site when a folder was adopted or erased still has its own copies. */
function catchUpWithEmptying(folder: string): void {
  const key = `emptied/${folder}`;
  const latest = inBrowser.get<string>(key);
  if (latest === inTab.get<string>(key)) return;
  inTab.keys(folder).forEach((own) => inTab.remove(own));
  inTab.set(key, latest);
}

// A game's own ladder or a contest's. Its key is the game's name, or @ and the contest's.
import type { Arena, Contest, Game, MyBot } from "./types";

export const contestKey = (name: string): string => `@${name}`;

export const isContestKey = (key: string | undefined): boolean => key?.startsWith("@") ?? false;

export const keyOf = ({ name, contest }: Game): string =>
  contest ? contestKey(contest.name) : name;

export const keyOfBot = ({ game, contest }: Pick<MyBot, "game" | "contest">): string =>
  contest === null ? game : contestKey(contest);

export const titleOf = ({ title, contest }: Game): string => contest?.title ?? title;

/** What the SDKs' files for its hooks are called. */
export const interfaceOf = ({ name, sha256 }: Game): string => (sha256 ? "plugin" : name);

/** What names it in a request. */
export const ladderFields = ({ name, contest }: Game): { game: string; contest?: string } => ({
  game: name,
  contest: contest?.name,
});

/** The game as it is played on that ladder. */
export function gameOf(arena: Arena, contests: Contest[], key?: string): Game | undefined {
  const contest = contests.find(({ name }) => contestKey(name) === key);
  if (contest?.plugin) return { ...contest.plugin, contest, ladder_settings: contest.settings };
  const game = arena.games.find(({ name }) => name === (contest?.game ?? key));
  return game && contest ? { ...game, contest, ladder_settings: contest.settings } : game;
}

/** Whether the visitor's bots there can change now. */
export const takesBots = (arena: Arena, { contest }: Game): boolean =>
  contest?.takes_my_bots ?? !arena.deadline_passed;

export const isInFinal = (arena: Arena, { contest }: Game): boolean =>
  contest ? ["final", "ended"].includes(contest.phase) : arena.deadline_passed;

export const PHASES: Record<Contest["phase"], string> = {
  upcoming: "not open yet",
  open: "open",
  extended: "closed but for extensions",
  final: "playing its final",
  ended: "ended",
};

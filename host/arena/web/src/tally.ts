import type { GameRecord } from "./types";

/** At a larger table, a win is sole first place and a draw is shared first place. */
export interface Tally {
  wins: number;
  draws: number;
  losses: number;
}

export const NO_GAMES: Tally = { wins: 0, draws: 0, losses: 0 };

export const gamesIn = ({ wins, draws, losses }: Tally): number => wins + draws + losses;

/** One game, as the bot in `seat` fared. */
export function tallyOf({ players }: GameRecord, seat: number): Tally {
  if (players[seat].rank > 1) return { ...NO_GAMES, losses: 1 };
  const isAlone = players.filter(({ rank }) => rank === 1).length === 1;
  return isAlone ? { ...NO_GAMES, wins: 1 } : { ...NO_GAMES, draws: 1 };
}

export const addTallies = (one: Tally, other: Tally): Tally => ({
  wins: one.wins + other.wins,
  draws: one.draws + other.draws,
  losses: one.losses + other.losses,
});

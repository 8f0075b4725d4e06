import type { Arena, Game, Me } from "../types";

/** What every page is given. */
export interface PageProps {
  arena: Arena;
  /** The one in the header's menu. */
  game: Game;
  me: Me;
  /** For a page that learns which game it is about only once it has loaded. */
  onGame: (name: string) => void;
}

export const gameNamed = (arena: Arena, name: string | undefined): Game | undefined =>
  arena.games.find((game) => game.name === name);

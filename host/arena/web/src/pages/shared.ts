import type { Arena, Game, Me } from "../types";

/** What every page is given. */
export interface PageProps {
  arena: Arena;
  game: Game;
  me: Me;
  /** To be called when the visitor, or the list of their bots, has changed. */
  onChange: () => void;
}

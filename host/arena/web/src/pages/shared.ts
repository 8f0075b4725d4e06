import type { Arena, Contest, Game, Me } from "../types";

/** What every page is given. */
export interface PageProps {
  arena: Arena;
  /** Those that the visitor may see. */
  contests: Contest[];
  /** The one in the header's menu, with its contest if that is what was chosen. */
  game: Game;
  me: Me;
  /** For a page that learns which ladder it is about only once it has loaded. */
  onLadder: (key: string) => void;
}

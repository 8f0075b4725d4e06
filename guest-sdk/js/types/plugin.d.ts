// The hook of a plug-in game's bot, and those of its referee.

/** Define this as a function at the top level. The game's rules say what a view and a move hold. */
interface PluginHooks<View = Json> {
  /** Called whenever the game asks you for a move. Never return null. */
  act(view: View): Json;
}

type Json = number | string | boolean | null | Json[] | { [key: string]: Json };

/** A referee defines these as functions at the top level. */
interface RefereeHooks {
  start(setup: RefereeSetup): RefereeStep;
  /** By seat, with null for a seat that was not asked or has faulted. A move may be any JSON. */
  next(moves: Json[]): RefereeStep;
}

interface RefereeSetup<Settings = Record<string, number | string | boolean>> {
  seats: number;
  settings: Settings;
}

/** It has either `ask` or `scores`. Every list is by seat. */
interface RefereeStep {
  /** Each seat's view, or null for a seat that is not asked. */
  ask?: unknown[];
  /** Whole numbers, of which higher is better. They end the game. */
  scores?: number[];
  /** Null, or why that seat's move was illegal. It forfeits. */
  illegal?: (string | null)[];
  /** For whoever watches. No bot sees it. */
  show?: { text: string; svg?: string };
}

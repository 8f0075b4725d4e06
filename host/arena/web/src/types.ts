// What the server sends. docs/formats.md and /api/openapi.json describe it.

export type Settings = Record<string, number | string>;

export type Terms = "equal-fuel" | "equal-work";
export type Interval = [number, number];

export interface Fault {
  kind: string;
  hook: string;
  round: number;
  message: string;
  forfeit: boolean;
  line?: number;
}

/** One of a compiler's errors. */
export interface LineError {
  line: number;
  message: string;
}

export interface Seat {
  name: string;
  score: number;
  rank: number;
  fuel: number;
  log: { round: number; step?: number; text: string }[];
  fault: Fault | null;
}

export interface GameRecord {
  game: string;
  /** Only a plug-in game has this and the next. */
  game_sha256?: string;
  /** The built-ins that filled the seats after the players'. */
  house?: string[];
  seed: string;
  settings: Settings;
  terms?: Terms;
  /** It was rebuilt from stored moves, and so has no logs. */
  from_moves?: boolean;
  players: Seat[];
  rounds: unknown[];
}

export interface Game {
  name: string;
  title: string;
  about: string;
  settings: { name: string; choices?: string[]; default: number | string }[];
  built_ins: { name: string; about: string }[];
  sparring_partners: string[];
  ladder_settings: Settings;
  most_opponents: number;
  /** Only a plug-in game has this and the next. */
  sha256?: string;
  /** Its own, by the name of the language. */
  starters?: Record<string, string>;
  /** Added by the page, with its settings as `ladder_settings`, while a contest is being looked at. */
  contest?: Contest;
}

export interface Contest {
  name: string;
  title: string;
  game: string;
  plugin?: Omit<Game, "ladder_settings">;
  settings: Settings;
  terms: Terms;
  phase: "upcoming" | "open" | "extended" | "final" | "ended";
  opens: string | null;
  deadline: string | null;
  final_begins: string | null;
  final_games: number;
  max_bots: number;
  needs_code: boolean;
  joined: boolean;
  my_deadline: string | null;
  takes_my_bots: boolean;
}

export interface ContestPage extends Contest {
  description: string;
}

export interface Arena {
  games: Game[];
  registration_open: boolean;
  max_bots: number;
  max_file_bytes: number;
  deadline: string | null;
  deadline_passed: boolean;
  /** The languages that it compiles. */
  builds: string[];
}

export interface Me {
  id: number | null;
  name: string | null;
  organiser: boolean;
  bots: MyBot[];
}

export interface MyBot {
  id: number;
  name: string;
  game: string;
  contest: string | null;
  version: number;
  state: string;
}

export interface Token {
  id: number;
  kind: "session" | "script";
  label: string;
  created: string | null;
  expires: string | null;
  current: boolean;
}

export interface Submitted {
  id: number;
  name: string;
  version: number;
  unchanged: boolean;
  notes: string[];
}

export interface ExistingBot {
  id: number;
  name: string;
  version: number;
}

export interface Standing {
  rank: number;
  elo: number;
  elo_ci: Interval;
  games: number;
}

export interface Player {
  id: number;
  name: string;
  owner: string;
  version: number;
  rank: number | null;
  elo: number;
  elo_ci: Interval | null;
  games: number;
}

export interface Leaderboard {
  stage: "ladder" | "final";
  settled: boolean;
  settings: Settings;
  terms: Terms;
  players: Player[];
  marks: Player[];
  withdrawn: Withdrawn[];
}

export interface Withdrawn {
  id: number;
  name: string;
  owner: string;
  reason: string;
}

export interface GameLine {
  id: string;
  players: string[];
  bots: (number | null)[];
  seat: number;
  scores: number[];
  fault: Fault | null;
  void: string | null;
}

export interface GamesPage {
  games: GameLine[];
  page: number;
  pages: number;
  total: number;
}

export interface OpponentLine {
  id: number;
  name: string;
  owner: string;
  wins: number;
  draws: number;
  losses: number;
}

export interface Version {
  number: number;
  withdrawal: string | null;
  submitted: string;
  state: string;
  file: string | null;
  standing: Standing | null;
}

export interface BotPage {
  id: number;
  name: string;
  owner: string;
  game: string;
  contest: string | null;
  mark: boolean;
  mine: boolean;
  /** Newest first. */
  versions: Version[];
  version: number;
  /** The latest of that version. */
  games: GameLine[];
}

/** Enough to play one round of a match again. */
export interface Moment {
  seed: string;
  seat: number;
  round: number;
}

export interface ReportRow {
  label: string;
  rounds: number;
  won: number;
  died: number;
  coins_per_game: number;
}

export interface Report {
  coins_per_game: number;
  play_per_game: number;
  luck_per_game: number;
  forfeits_per_game: number;
  by_strength: ReportRow[];
  by_bet: ReportRow[];
  leaks: {
    id: string;
    rounds: number;
    coins_per_game: number;
    exact: boolean;
    title: string;
    advice: string;
    method: string;
    example: Moment & { text: string };
  }[];
}

/** An opponent in practice. `against` names this very version. */
export interface PlayedOpponent {
  name: string;
  version: number | null;
  against: string;
}

/** What one line of a script cost in a game. */
export interface LineCost {
  file: string;
  line: number;
  function: string;
  fuel: number;
}

export interface PracticeGame {
  record: GameRecord;
  /** The costliest first. A game that the browser kept from an earlier release has none. */
  lines?: LineCost[];
  notes: string[];
  opponents: PlayedOpponent[];
}

export interface MatchResult {
  games: number;
  planned_games: number;
  notes: string[];
  opponents: PlayedOpponent[];
  wins: number;
  draws: number;
  losses: number;
  faults: number;
  win_rate: number;
  win_rate_ci: Interval;
  first_fault: (Fault & Moment) | null;
  report: Report | null;
}

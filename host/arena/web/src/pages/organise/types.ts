// What the organiser's routes send.
import type { ContestPage, Withdrawn } from "../../types";

export interface Troubles {
  withdrawn: Withdrawn[];
  failed_builds: { owner: string; bot: string; file: string; received: string; messages: string }[];
}

export interface Load {
  running: number;
  waiting: number;
}

export interface Overview extends Troubles {
  queue: {
    games: number;
    failing_batches: number;
    practice: Load;
    builds: Load | null;
    workers: { name: string; jobs: number; seen: string; has_failed: boolean }[];
  };
}

export interface ManagedContest extends ContestPage, Troubles {
  join_code: string | null;
  file: string;
  entrants: {
    name: string;
    extended_to: string | null;
    bots: { id: number; name: string; version: number; submitted: string }[];
  }[];
  notes: string[];
}

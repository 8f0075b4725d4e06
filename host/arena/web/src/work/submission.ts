// Sending the bot to the ladder, without replacing a version that the author has not seen.
import { signal } from "@preact/signals";
import { asProblem, type Problem, query, request } from "../api";
import { announceChange } from "../session";
import type { Submitted } from "../types";
import { Kept } from "./kept";
import { bodyOf, checkUnchanged, type Source } from "./source";

export interface Attempt {
  source: Source;
  /** Both are undefined until the arena answers. */
  submitted?: Submitted;
  problem?: Problem;
}

export class Submission {
  readonly name: Kept<string>;
  readonly attempt = signal<Attempt | undefined>(undefined);
  /** The version that the work in this tab follows on from. */
  private readonly basis: Kept<{ name: string; version: number } | null>;
  private readonly game: string;

  constructor(place: string, game: string) {
    this.game = game;
    this.name = new Kept(`${place}/name`, "", { isInherited: true });
    this.basis = new Kept<{ name: string; version: number } | null>(`${place}/basis`, null, {
      isInherited: true,
    });
  }

  get isBusy(): boolean {
    const attempt = this.attempt.value;
    return attempt !== undefined && !attempt.submitted && !attempt.problem;
  }

  /** The version of the bot of this name that may be replaced without asking, or 0. */
  get knownVersion(): number {
    const basis = this.basis.value;
    return basis?.name === this.name.value.trim() ? basis.version : 0;
  }

  rename(name: string): void {
    this.name.value = name;
    this.dismiss();
  }

  dismiss(): void {
    if (!this.isBusy) this.attempt.value = undefined;
  }

  follow(name: string, version: number): void {
    this.rename(name);
    this.basis.value = { name, version };
  }

  async send(source: Source, replaces: number): Promise<Submitted | undefined> {
    if (this.isBusy) return;
    this.attempt.value = { source };
    const fields = { game: this.game, name: this.name.value, file: source.name, replaces };
    try {
      await checkUnchanged(source);
      const submitted = await request<Submitted>("POST", `bots${query(fields)}`, bodyOf(source));
      this.follow(submitted.name, submitted.version);
      await announceChange();
      this.attempt.value = { source, submitted };
      return submitted;
    } catch (thrown) {
      this.attempt.value = { source, problem: asProblem(thrown) };
    }
  }
}

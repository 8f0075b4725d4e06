// Sending the bot to the ladder, without replacing a version that the author has not seen.
import { signal } from "@preact/signals";
import { asProblem, type Fields, type Problem, query, request } from "../api";
import { ladderFields } from "../ladders";
import { announceChange, visitor } from "../session";
import type { Game, Submitted } from "../types";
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
  private readonly ladder: Fields;

  constructor(place: string, game: Game) {
    this.ladder = ladderFields(game);
    this.name = new Kept(`${place}/name`, "", { isInherited: true });
  }

  get isBusy(): boolean {
    const attempt = this.attempt.value;
    return attempt !== undefined && !attempt.submitted && !attempt.problem;
  }

  /** The version of the bot of this name that `source` may replace without a question, or 0. */
  knownVersion({ basis }: Source): number {
    // Once that bot is removed, its name may be another's.
    const exists = visitor.value?.bots.some(({ id }) => id === basis?.id);
    return exists && basis?.name === this.name.value.trim() ? basis.version : 0;
  }

  rename(name: string): void {
    this.name.value = name;
    this.dismiss();
  }

  dismiss(): void {
    if (!this.isBusy) this.attempt.value = undefined;
  }

  async send(source: Source, replaces: number): Promise<Submitted | undefined> {
    if (this.isBusy) return;
    this.attempt.value = { source };
    const fields = { ...this.ladder, name: this.name.value, file: source.name, replaces };
    try {
      await checkUnchanged(source);
      const submitted = await request<Submitted>("POST", `bots${query(fields)}`, bodyOf(source));
      this.name.value = submitted.name;
      await announceChange();
      this.attempt.value = { source, submitted };
      return submitted;
    } catch (thrown) {
      this.attempt.value = { source, problem: asProblem(thrown) };
    }
  }
}

// A game by hand. The arena holds the game, and this tab only which one it is.
import { batch, signal } from "@preact/signals";
import { asProblem, type Fields, type Problem, query, request } from "../api";
import type { GameRecord, Settings } from "../types";
import type { Turn } from "../viewer/sutda";
import { Kept } from "./kept";
import { bodyOf, checkUnchanged, type Source } from "./source";

/** The visitor is seat 0. */
export interface SeenRound {
  my_cards: number[];
  op_card: number;
  op_hidden_card: number | null;
  turns: Turn[];
  winner: number | null;
  money: number[];
}

export interface Choice {
  number: number;
  call: number | null;
  raise: [number, number] | null;
  wins: number;
}

export interface HandView {
  id: string;
  opponent: string;
  settings: Settings;
  rounds: SeenRound[];
  choice: Choice | null;
  record: GameRecord | null;
}

export class HandGame {
  readonly view = signal<HandView | undefined>(undefined);
  readonly problem = signal<Problem | undefined>(undefined);
  readonly isBusy = signal(false);
  /** `shown` counts the rounds that the visitor has moved on from. */
  private readonly kept: Kept<{ id?: string; shown: number }>;

  constructor(place: string) {
    this.kept = new Kept(`${place}/hand`, { shown: 0 });
  }

  get shown(): number {
    return this.kept.value.shown;
  }

  showNext(): void {
    this.kept.value = { ...this.kept.value, shown: this.shown + 1 };
  }

  /** After a reload. */
  async resume(): Promise<void> {
    const { id } = this.kept.value;
    if (id && !this.view.value) await this.run(() => request("GET", `hand-games/${id}`));
  }

  /** Against `source` if that is given. */
  start(fields: Fields, source?: Source): Promise<void> {
    return this.run(async () => {
      if (source) await checkUnchanged(source);
      const path = `hand-games${query({ ...fields, file: source?.name })}`;
      return request("POST", path, source && bodyOf(source));
    });
  }

  move(action: Turn["action"] | "give-up", money?: number): Promise<void> {
    const path = `hand-games/${this.view.value?.id}`;
    const fields = { number: this.view.value?.choice?.number, action, money };
    return this.run(() =>
      request<HandView>("POST", `${path}/moves${query(fields)}`).catch((thrown) => {
        // Another tab has moved, or the answer to this one's last move was lost.
        if (asProblem(thrown).details.status === 409) return request("GET", path);
        throw thrown;
      }),
    );
  }

  private async run(ask: () => Promise<HandView>): Promise<void> {
    if (this.isBusy.value) return;
    this.isBusy.value = true;
    this.problem.value = undefined;
    try {
      const view = await ask();
      batch(() => {
        this.view.value = view;
        if (view.id !== this.kept.value.id) this.kept.value = { id: view.id, shown: 0 };
      });
    } catch (thrown) {
      this.problem.value = asProblem(thrown);
      if (!this.view.value && this.problem.value.details.status === 404)
        this.kept.value = { shown: 0 };
    }
    this.isBusy.value = false;
  }
}

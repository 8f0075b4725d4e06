// Practice games: their menus, and results that remember what they were played with.
import { batch, signal } from "@preact/signals";
import { asProblem, type Fields, type Problem, query, request } from "../api";
import { ladderFields } from "../ladders";
import { addTallies, NO_GAMES, type Tally, tallyOf } from "../tally";
import type { Game, MatchResult, PlayedOpponent, Moment, PracticeGame, Settings } from "../types";
import { Kept } from "./kept";
import { bodyOf, checkUnchanged, isSameSource, type Source } from "./source";

const USUAL_OPPONENTS = 3;

/** All that decides how games go, but the deals. */
export interface Matchup {
  source: Source;
  opponents: PlayedOpponent[];
  settings: Settings;
}

export interface Results {
  /** A game that was started, or a round of the match. `shown` tells one from the next. */
  game?: PracticeGame & { matchup: Matchup; moment?: Moment; shown: number };
  match?: MatchResult & { matchup: Matchup };
}

export class Trials {
  /** Built-ins' names and ladder bots' ids. */
  readonly against: Kept<string[]>;
  /** The settings that were changed from the ladder's. */
  readonly choices: Kept<Record<string, string>>;
  readonly results: Kept<Results>;
  readonly failure = signal<{ problem: Problem; source: Source } | undefined>(undefined);
  private readonly counted: Kept<{ tally: Tally; matchup?: Matchup }>;
  private readonly running = signal<AbortController | undefined>(undefined);
  private readonly ladder: Fields;

  constructor(place: string, game: Game) {
    const usual = game.sparring_partners.slice(0, Math.min(USUAL_OPPONENTS, game.most_opponents));
    this.ladder = ladderFields(game);
    this.against = new Kept(`${place}/against`, usual);
    this.choices = new Kept(`${place}/choices`, {});
    this.results = new Kept(`${place}/results`, {});
    this.counted = new Kept(`${place}/counted`, { tally: NO_GAMES });
  }

  get isBusy(): boolean {
    return this.running.value !== undefined;
  }

  /** The games of the latest matchup. */
  get tally(): Tally {
    return this.counted.value.tally;
  }

  clearTally(): void {
    this.counted.value = { tally: NO_GAMES };
  }

  playOne(source: Source, settings: Settings): Promise<void> {
    return this.start<PracticeGame>("game", source, settings, (answer, matchup) => {
      this.results.value = { game: { ...answer, matchup, shown: Date.now() } };
      this.count(tallyOf(answer.record, 0), matchup);
    });
  }

  playMany(source: Source, settings: Settings): Promise<void> {
    return this.start<MatchResult>("match", source, settings, (answer, matchup) => {
      this.results.value = { match: { ...answer, matchup } };
      this.count(answer, matchup);
    });
  }

  /** Plays one game of the match again, with the code and the opponents' versions that it had. */
  watch(matchup: Matchup, moment: Moment): Promise<void> {
    const { source, opponents, settings } = matchup;
    const fields = this.fields(
      source,
      opponents.map((met) => met.against),
      settings,
    );
    const path = `practice/game${query({ ...fields, seed: moment.seed, seat: moment.seat })}`;
    const { match } = this.results.value;
    return this.run(source, { match }, async (cancel) => {
      const answer = await request<PracticeGame>("POST", path, bodyOf(source), cancel);
      if (cancel.aborted) return;
      this.results.value = { match, game: { ...answer, matchup, moment, shown: Date.now() } };
    });
  }

  private start<T extends { opponents: PlayedOpponent[] }>(
    route: string,
    source: Source,
    settings: Settings,
    show: (answer: T, matchup: Matchup) => void,
  ): Promise<void> {
    const path = `practice/${route}${query(this.fields(source, this.against.value, settings))}`;
    return this.run(source, {}, async (cancel) => {
      await checkUnchanged(source);
      const answer = await request<T>("POST", path, bodyOf(source), cancel);
      if (!cancel.aborted)
        batch(() => show(answer, { source, settings, opponents: answer.opponents }));
    });
  }

  /** The latest wish wins. If it fails, `fallback` is all that stays on show. */
  private async run(
    source: Source,
    fallback: Results,
    play: (cancel: AbortSignal) => Promise<void>,
  ) {
    const mine = new AbortController();
    this.running.value?.abort();
    this.running.value = mine;
    this.failure.value = undefined;
    await play(mine.signal).catch((thrown) => {
      if (mine.signal.aborted) return;
      this.results.value = fallback;
      this.failure.value = { problem: asProblem(thrown), source };
    });
    if (!mine.signal.aborted) this.running.value = undefined;
  }

  private fields(source: Source, against: string[], settings: Settings) {
    const set = Object.entries(settings).map((pair) => pair.join("="));
    return { ...this.ladder, file: source.name, against: against.join(), set: set.join() };
  }

  private count(more: Tally, matchup: Matchup): void {
    const { tally, matchup: earlier } = this.counted.value;
    const before = earlier && isSameMatchup(earlier, matchup) ? tally : NO_GAMES;
    this.counted.value = { tally: addTallies(before, more), matchup };
  }
}

function isSameMatchup(one: Matchup, other: Matchup): boolean {
  const table = ({ opponents, settings }: Matchup) => JSON.stringify([opponents, settings]);
  return isSameSource(one.source, other.source) && table(one) === table(other);
}

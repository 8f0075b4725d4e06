// All that one author has on the practice page for one ladder. It outlives the page's components.
import { fetchOk, query, request } from "../api";
import { interfaceOf } from "../ladders";
import type { BotPage, Game } from "../types";
import { Draft } from "./draft";
import { HandGame } from "./hand";
import { Kept } from "./kept";
import { type Language, languageOfFile, LANGUAGES, nameOf } from "./languages";
import type { Source } from "./source";
import { Submission } from "./submission";
import { Trials } from "./trials";

export class Bench {
  readonly language: Kept<Language>;
  /** While there is one, it is the bot, and the editor is hidden. */
  readonly upload: Kept<Source | null>;
  readonly trials: Trials;
  readonly submission: Submission;
  readonly hand: HandGame;
  private readonly drafts: Record<string, Draft>;

  /** `place` is the start of all its keys. */
  constructor(place: string, game: Game) {
    const starter = (language: Language) =>
      game.starters?.[nameOf(language)] ?? STARTERS[`${interfaceOf(game)}.${language}`] ?? "";
    const draft = (language: string) =>
      new Draft(`${place}/${language}`, starter(language as Language));
    this.language = new Kept<Language>(`${place}/language`, "js", { isInherited: true });
    this.upload = new Kept<Source | null>(`${place}/upload`, null);
    this.trials = new Trials(place, game);
    this.submission = new Submission(place, game);
    this.hand = new HandGame(place);
    this.drafts = Object.fromEntries(
      Object.keys(LANGUAGES).map((language) => [language, draft(language)]),
    );
  }

  get draft(): Draft {
    return this.drafts[this.language.value];
  }

  /** The bot as it is now. */
  get source(): Source {
    const name = `mine.${this.language.value}`;
    return this.upload.value ?? { name, ...this.draft.code };
  }

  get isStarter(): boolean {
    return !this.upload.value && this.draft.isStarter;
  }

  /** Null goes back to the editor. A file of the same name is taken for the same bot, rebuilt. */
  setUpload(upload: Source | null): void {
    const earlier = this.upload.value;
    const basis = earlier?.name === upload?.name ? earlier?.basis : undefined;
    this.upload.value = upload && { basis, ...upload };
    this.trials.failure.value = undefined;
    this.submission.dismiss();
  }

  /** Takes a copy of another ladder's bot, unless work has begun here. */
  startFrom(other: Bench): void {
    if (!this.isStarter || other.isStarter) return;
    const { text, changed } = other.draft.code;
    const upload = other.upload.value;
    this.language.value = other.language.value;
    if (upload) this.setUpload({ ...upload, basis: undefined });
    else this.draft.replace({ text, changed }, "brought from another ladder");
  }

  /** `replaces` is the version that the author has agreed to replace. */
  async submit(replaces = this.submission.knownVersion(this.source)): Promise<void> {
    const { draft, source } = this;
    const markDraft = source.text === undefined ? undefined : draft.beginSubmission();
    const submitted = await this.submission.send(source, replaces);
    if (!submitted) return;
    const basis = { id: submitted.id, name: submitted.name, version: submitted.version };
    const upload = this.upload.value;
    if (markDraft) markDraft(basis);
    else if (upload?.name === source.name) this.upload.value = { ...upload, basis };
  }

  /** Takes up a version of one of the author's own bots, by default the latest. */
  async open(id: number, version?: number): Promise<void> {
    const bot = await request<BotPage>("GET", `bots/${id}${query({ version })}`);
    const response = await fetchOk(`bots/${id}/source${query({ version: bot.version })}`);
    const bytes = await response.arrayBuffer();
    const name = bot.versions.find(({ number }) => number === bot.version)?.file ?? "bot.wasm";
    const text = asScript(bytes);
    const basis = { id, name: bot.name, version: bot.version };
    if (text === undefined) {
      this.setUpload({ name, basis, changed: Date.now(), bytes: new Blob([bytes]) });
    } else {
      this.setUpload(null);
      this.language.value = languageOfFile(name);
      this.draft.replace(
        { text, basis, changed: Date.now() },
        `opened from ${bot.name}, version ${bot.version}`,
      );
    }
    this.submission.rename(bot.name);
  }
}

/** Undefined for WebAssembly, a zip, and for text in an encoding that the editor would damage. */
function asScript(bytes: ArrayBuffer): string | undefined {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text.replace(/\r\n?/g, "\n");
  } catch {
    return undefined;
  }
}

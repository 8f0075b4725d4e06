import { useState } from "preact/hooks";
import { query, request, useAction, useApi } from "../api";
import { Editor, type Mark } from "../editor";
import { Alert } from "../parts";
import { useStored } from "../stored";
import type { Fault, GameRecord, Leaderboard, MatchResult, Moment } from "../types";
import { NO_GAMES, Viewer, withGame } from "../viewer/viewer";
import { MatchReport } from "./match";
import { Opponents } from "./opponents";
import { Rules } from "./rules";
import type { PageProps } from "./shared";
import { Submit } from "./submit";

/** All that a game was played with, kept so that a round of a match can be shown after an edit. */
interface Entry {
  file: File;
  against: string;
  set: string;
}

interface Shown {
  record: GameRecord;
  notes: string[];
  moment?: Moment;
  key: number;
}

/** The line of the fault itself, or failing that of its hook. */
function lineOf(fault: Fault, code: string): number | undefined {
  const definition = new RegExp(`^[^/*]*\\b${fault.hook}\\b\\s*[(=:]`);
  return (
    fault.line ?? (code.split("\n").findIndex((line) => definition.test(line)) + 1 || undefined)
  );
}

export function Practice(props: PageProps) {
  const { game } = props;
  const [language, setLanguage] = useStored("language", "js");
  const starter = STARTERS[`${game.name}.${language}`] ?? "";
  const [code, setCode] = useStored(`code.${game.name}.${language}`, starter);
  const [upload, setUpload] = useState<File>();
  const [against, setAgainst] = useState(
    game.sparring_partners.slice(0, Math.min(3, game.most_opponents)),
  );
  const [choices, setChoices] = useState<Record<string, string>>({});
  const ladder = useApi<Leaderboard>(`leaderboard?game=${game.name}`, 15_000);

  const { isBusy, problem, run } = useAction();
  const [shown, setShown] = useState<Shown>();
  const [match, setMatch] = useState<{ result: MatchResult; entry: Entry }>();
  const [tally, setTally] = useState(NO_GAMES);
  const [mark, setMark] = useState<Mark>();

  const file = () => upload ?? new File([code], `mine.${language}`);
  const entry = (): Entry => ({
    file: file(),
    against: against.join(),
    set: Object.entries(choices)
      .map((pair) => pair.join("="))
      .join(),
  });

  async function send<T>(what: string, { file, ...fields }: Entry, moment?: Moment): Promise<T> {
    setMark(undefined);
    const all = {
      game: game.name,
      file: file.name,
      ...fields,
      seed: moment?.seed,
      seat: moment?.seat,
    };
    return request<T>("POST", `practice/${what}?${query(all)}`, file).catch((refusal) => {
      if (refusal.line && !upload)
        setMark({ line: refusal.line, message: refusal.message, takesFocus: false });
      setShown(undefined);
      throw refusal;
    });
  }
  const watch = (what: Entry, moment?: Moment) =>
    run(async () => {
      const answer = await send<Omit<Shown, "key">>("game", what, moment);
      setShown({ ...answer, moment, key: performance.now() });
      if (moment) return;
      setMatch(undefined);
      setTally(withGame(tally, answer.record, 0));
    });
  const playMatch = (what: Entry) =>
    run(async () => {
      const result = await send<MatchResult>("match", what);
      setShown(undefined);
      setMatch({ result, entry: what });
      setTally({
        games: tally.games + result.games,
        wins: tally.wins + result.wins,
        losses: tally.losses + result.losses,
      });
    });
  const showLine = (line: number | undefined, message: string) =>
    line &&
    !upload && (
      <button onClick={() => setMark({ line, message, takesFocus: true })}>Show line {line}</button>
    );
  const mySeat = shown?.moment?.seat ?? 0;

  return (
    <div class="practice">
      <section aria-label="Your bot">
        <div class="row">
          <h1>Your bot</h1>
          <select
            aria-label="Language"
            value={language}
            onChange={(event) => setLanguage(event.currentTarget.value)}
          >
            <option value="js">JavaScript</option>
            <option value="ts">TypeScript</option>
          </select>
          <label class="button">
            Upload
            <input
              type="file"
              class="unseen"
              accept=".wasm,.js,.mjs,.ts"
              onChange={({ currentTarget: input }) => {
                setUpload(input.files?.[0]);
                input.value = "";
              }}
            />
          </label>
          <button
            onClick={() => confirm("Replace your code with the starter?") && setCode(starter)}
          >
            Reset
          </button>
          <Rules game={game} />
        </div>
        {upload ? (
          <div class="uploaded">
            <p>
              Playing <b>{upload.name}</b>
            </p>
            <button onClick={() => setUpload(undefined)}>Back to the editor</button>
          </div>
        ) : (
          <>
            <Editor
              text={code}
              isTypeScript={language === "ts"}
              mark={mark}
              onChange={setCode}
              onRun={() => watch(entry())}
            />
            <p class="soft small">
              Kept in this browser. Ctrl+Enter starts a game; Escape and then Tab leaves the editor.
            </p>
          </>
        )}
        <Submit {...props} file={file} />
      </section>

      <section aria-label="Practice" aria-busy={isBusy}>
        <div class="row setup">
          <Opponents
            game={game}
            online={ladder.data?.players ?? []}
            chosen={against}
            onChange={setAgainst}
          />
          {game.settings.map(
            ({ name, choices: options, default: usual }) =>
              options && (
                <label>
                  {name}
                  <select
                    value={choices[name] ?? usual}
                    onChange={(event) =>
                      setChoices({ ...choices, [name]: event.currentTarget.value })
                    }
                  >
                    {options.map((option) => (
                      <option value={option}>
                        {option === game.ladder_settings[name] ? `${option} (ladder)` : option}
                      </option>
                    ))}
                  </select>
                </label>
              ),
          )}
          <button class="primary" onClick={() => watch(entry())}>
            Start
          </button>
          <button onClick={() => playMatch(entry())}>Play 150 games</button>
        </div>
        <div class={isBusy ? "progress busy" : "progress"} />
        <Alert problem={problem}>{problem && showLine(problem.line, problem.message)}</Alert>
        {shown?.notes.map((note) => (
          <p class="note">{note}</p>
        ))}
        {shown && (
          <Viewer
            key={shown.key}
            record={shown.record}
            me={mySeat}
            round={shown.moment?.round}
            tally={tally}
            lineButton={(fault, seat) =>
              seat === mySeat && showLine(lineOf(fault, code), fault.message)
            }
          />
        )}
        {match && (
          <MatchReport
            result={match.result}
            onWatch={(moment) => watch(match.entry, moment).then(() => scrollTo(0, 0))}
          />
        )}
        {!shown && !match && !problem && (
          <div class="empty">
            <h2>{game.title}</h2>
            <p>{game.about}</p>
            <p class="soft">
              The starter already plays. Press Start to watch it, then teach it to win.
            </p>
          </div>
        )}
      </section>
    </div>
  );
}

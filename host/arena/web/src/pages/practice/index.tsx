import { useEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../../api";
import type { Mark } from "../../editor/editor";
import { benchFor } from "../../work/owners";
import { isSameSource, type Source } from "../../work/source";
import type { Matchup } from "../../work/trials";
import type { Moment } from "../../types";
import type { PageProps } from "../shared";
import { Code } from "./code";
import { Results } from "./results";
import { Setup } from "./setup";
import { Submit } from "./submit";

/** On a phone, or from far down a report, what has just been played would be out of sight. */
function bringIntoView(start: HTMLElement | null): void {
  const top = start?.getBoundingClientRect().top ?? 0;
  if (top < 0 || top > innerHeight / 3) start?.scrollIntoView();
}

export function Practice(props: PageProps) {
  const { arena, game } = props;
  const bench = benchFor(game);
  const { trials } = bench;
  const resultsStart = useRef<HTMLDivElement>(null);
  const [mark, setMark] = useState<Mark>();

  const failure = trials.failure.value;
  const attempt = bench.submission.attempt.value;
  function markLines(refused?: { source: Source; problem?: Problem }) {
    const problem =
      refused && isSameSource(refused.source, bench.source) ? refused.problem : undefined;
    const { line, errors } = problem?.details ?? {};
    setMark(
      problem && line ? { line, errors, message: problem.message, takesFocus: false } : undefined,
    );
  }
  useEffect(() => attempt && markLines(attempt), [attempt]);
  useEffect(() => markLines(failure), [failure, trials.results.value, bench.draft]);

  const reveal = () => requestAnimationFrame(() => bringIntoView(resultsStart.current));
  function play(how: "playOne" | "playMany") {
    if (!bench.upload.value) bench.draft.checkpoint();
    trials[how](bench.source, { ...game.ladder_settings, ...trials.choices.value }).then(reveal);
  }
  const watch = (matchup: Matchup, moment: Moment) => trials.watch(matchup, moment).then(reveal);

  return (
    <div class="practice">
      <section aria-label="Your bot">
        <Code bench={bench} arena={arena} game={game} mark={mark} onRun={() => play("playOne")} />
        <Submit {...props} bench={bench} onMark={setMark} />
      </section>
      <section aria-label="Practice" aria-busy={trials.isBusy}>
        <div class="row setup">
          <Setup game={game} trials={trials} />
          <button class="primary" onClick={() => play("playOne")}>
            Start
          </button>
          <button onClick={() => play("playMany")}>Play 150 games</button>
        </div>
        <div class={trials.isBusy ? "progress busy" : "progress"} ref={resultsStart} />
        <Results bench={bench} arena={arena} game={game} onMark={setMark} onWatch={watch} />
      </section>
    </div>
  );
}

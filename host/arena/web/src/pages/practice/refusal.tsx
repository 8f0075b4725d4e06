import { useMemo } from "preact/hooks";
import type { Problem } from "../../api";
import type { Mark } from "../../editor/editor";
import { findHook } from "../../editor/languages";
import { Alert } from "../../parts";
import { links } from "../../route";
import type { Arena, LineError } from "../../types";
import type { Bench } from "../../work/bench";
import { isSameSource, Outdated, type Source } from "../../work/source";
import { UploadButton } from "./upload";

interface About {
  bench: Bench;
  /** What was sent. */
  source: Source;
  onMark: (mark: Mark) => void;
}

export interface Place {
  message: string;
  line?: number;
  hook?: string;
  errors?: LineError[];
}

/** Points at a fault's line, or failing that at its hook. After an edit, the line could be any other. */
export function ShowLine(props: About & { place: Place; label?: string }) {
  const { bench, source, onMark, place, label = "Show line" } = props;
  const text = isSameSource(source, bench.source) ? source.text : undefined;
  const language = bench.language.value;
  const { message, hook, errors } = place;
  // A replay draws this at every step, and finding a hook parses the whole script.
  const line = useMemo(() => {
    if (text === undefined) return undefined;
    return place.line ?? (hook && findHook(language, text, hook));
  }, [text, language, place.line, hook]);
  if (!line) return null;
  return (
    <button type="button" onClick={() => onMark({ line, message, errors, takesFocus: true })}>
      {label} {line}
    </button>
  );
}

/** Why a bot was not played or submitted, with what can be done about it. */
export function Refusal({ problem, arena, ...about }: About & { problem: Problem; arena: Arena }) {
  const { bench, source } = about;
  const keepCopy = () => bench.setUpload({ ...source, onDisk: undefined });
  return (
    <Alert problem={problem}>
      <div class="row">
        <ShowLine {...about} place={{ ...problem.details, message: problem.message }} />
        {problem.details.status === 401 && (
          <a class="button" href={links.account()}>
            Log in
          </a>
        )}
        {problem instanceof Outdated && (
          <>
            <UploadButton bench={bench} arena={arena} text="Choose the new file" />
            <button type="button" onClick={keepCopy}>
              Keep the earlier one
            </button>
          </>
        )}
      </div>
    </Alert>
  );
}

import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { Loaded, Problem } from "./api";
import { when } from "./format";
import type { Arena, Contest, Interval } from "./types";

export function Alert(props: { problem?: Problem; children?: ComponentChildren }) {
  if (!props.problem) return null;
  return (
    <div class="banner" role="alert">
      <pre>{props.problem.message}</pre>
      {props.children}
    </div>
  );
}

export function Pending({ loaded }: { loaded: Pick<Loaded<unknown>, "problem"> }) {
  return loaded.problem ? <Alert problem={loaded.problem} /> : <p class="soft">Loading…</p>;
}

/** Says so when what is on show is no longer being refreshed. */
export function Stale({ loaded }: { loaded: Pick<Loaded<unknown>, "problem"> }) {
  if (!loaded.problem) return null;
  return (
    <p class="note" role="status">
      This may be out of date. {loaded.problem.message}
    </p>
  );
}

export function Notes({ notes = [] }: { notes?: string[] }) {
  return (
    <>
      {notes.map((note) =>
        note.includes("\n") ? (
          <div class="note">
            <pre>{note}</pre>
          </div>
        ) : (
          <p class="note">{note}</p>
        ),
      )}
    </>
  );
}

export const Time = ({ at }: { at: string }) => <time dateTime={at}>{when(at, "long")}</time>;

/** Of a contest if one is given, and otherwise of the games' own ladders. */
export function Deadline({ arena, contest }: { arena: Arena; contest?: Contest }) {
  const deadline = contest ? contest.deadline : arena.deadline;
  const hasPassed = contest ? !["upcoming", "open"].includes(contest.phase) : arena.deadline_passed;
  const opens = contest?.phase === "upcoming" && contest.opens;
  const extension = contest?.my_deadline !== deadline && contest?.my_deadline;
  if (!deadline && !opens) return null;
  return (
    <p class="deadline">
      {opens && (
        <>
          The contest opens on <Time at={opens} />.{" "}
        </>
      )}
      {deadline && (
        <>
          Submissions {hasPassed ? "closed" : "close"} on <Time at={deadline} />.{" "}
        </>
      )}
      {extension && (
        <>
          Your extension {hasPassed && !contest?.takes_my_bots ? "ended" : "ends"} on{" "}
          <Time at={extension} />.
        </>
      )}
    </p>
  );
}

/** A button, and the dialog that it opens. The content is made each time it is opened. */
export function Dialog(props: {
  button: string;
  title: string;
  children: (close: () => void) => ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [isOpen, setOpen] = useState(false);
  const heading = useId();
  function open() {
    setOpen(true);
    dialog.current?.showModal();
  }
  return (
    <>
      <button onClick={open}>{props.button}</button>
      <dialog ref={dialog} aria-labelledby={heading} onClose={() => setOpen(false)}>
        <form method="dialog" class="row">
          <h2 id={heading}>{props.title}</h2>
          <button>Close</button>
        </form>
        {isOpen && props.children(() => dialog.current?.close())}
      </dialog>
    </>
  );
}

/** A table that scrolls sideways on a narrow screen, from the keyboard too. */
export function Table(props: { label: string; head: string[]; children: ComponentChildren }) {
  return (
    <div class="scroll" tabIndex={0} role="group" aria-label={props.label}>
      <table>
        <thead>
          <tr>
            {props.head.map((title) => (
              <th scope="col">{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>{props.children}</tbody>
      </table>
    </div>
  );
}

/** A scale that holds these Elo ratings and their average of 0. */
export const eloScale = (ends: number[]): Interval => [Math.min(-1, ...ends), Math.max(1, ...ends)];

/** A value and its interval on a scale, with a mark at the scale's neutral point. */
export function Range(props: {
  value: number;
  interval: Interval;
  scale: Interval;
  neutral: number;
}) {
  const [low, high] = props.scale;
  const at = (value: number) => `${(100 * (value - low)) / (high - low)}%`;
  return (
    <svg class="range" aria-hidden="true">
      <line class="track" x1="0" x2="100%" y1="50%" y2="50%" />
      <line class="neutral" x1={at(props.neutral)} x2={at(props.neutral)} y1="0" y2="100%" />
      <line
        class="interval"
        x1={at(props.interval[0])}
        x2={at(props.interval[1])}
        y1="50%"
        y2="50%"
      />
      <circle cx={at(props.value)} cy="50%" r="5" />
    </svg>
  );
}

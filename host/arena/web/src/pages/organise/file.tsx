// Writing a contest.toml in the page.
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type Fields, request, useAction } from "../../api";
import { Alert } from "../../parts";
import type { Me } from "../../types";
import { Kept } from "../../work/kept";

const USUAL_DAYS = 14;

/** At 18:00 in the visitor's own zone, as TOML has it. */
function eveningIn(days: number): string {
  const time = new Date();
  time.setDate(time.getDate() + days);
  time.setHours(18, 0, 0, 0);
  const offset = -time.getTimezoneOffset();
  const clock = (milliseconds: number) => new Date(milliseconds).toISOString();
  const local = clock(time.getTime() + offset * 60_000).slice(0, 19);
  return `${local}${offset < 0 ? "-" : "+"}${clock(Math.abs(offset) * 60_000).slice(11, 16)}`;
}

const template = (): string => `title = "Our contest"
description = """
What entrants should know.
"""
game = "sutda"   # or "numfield", "combo", or the name of a game that you send below
join = "code"    # or "open"
# opens = ${eveningIn(1)}
deadline = ${eveningIn(USUAL_DAYS)}
marks = ["level1", "level2", "level3"]   # built-ins that play too
max-bots = 1
final-games = 50

[settings]
# rounds = 200

[limits]
# fuel = "100M"
`;

/** A form that sends the text, or a file from the disk in its place. */
export function FileForm(props: {
  text: string;
  onInput: (text: string) => void;
  button: string;
  onSend: (file: Blob, fields: Fields) => Promise<void>;
  children?: ComponentChildren;
}) {
  const [chosen, setChosen] = useState<File>();
  const [game, setGame] = useState<File>();
  const { problem, run } = useAction();
  function send(event: Event) {
    event.preventDefault();
    run(async () => {
      const added = game && (await request<{ sha256: string }>("POST", "organiser/games", game));
      // The arena reads any encoding, so a chosen file is sent as it is.
      await props.onSend(chosen ?? new Blob([props.text]), { game: added?.sha256 });
    });
  }
  return (
    <form class="stack" onSubmit={send}>
      {props.children}
      {!chosen && (
        <label>
          contest.toml
          <textarea
            rows={18}
            spellcheck={false}
            value={props.text}
            onInput={(event) => props.onInput(event.currentTarget.value)}
          />
        </label>
      )}
      <label>
        Or a file from your computer
        <input type="file" onChange={(event) => setChosen(event.currentTarget.files?.[0])} />
      </label>
      <label>
        For a game of your own, a zip of its folder
        <input type="file" onChange={(event) => setGame(event.currentTarget.files?.[0])} />
      </label>
      <div class="row">
        <button class="primary">{props.button}</button>
        {chosen && (
          <button
            type="button"
            onClick={(event) => {
              setChosen(undefined);
              clearFile(event.currentTarget.form);
            }}
          >
            Back to the text
          </button>
        )}
      </div>
      <Alert problem={problem} />
    </form>
  );
}

function clearFile(form: HTMLFormElement | null): void {
  const input = form?.querySelector<HTMLInputElement>("[type=file]");
  if (input) input.value = "";
}

export function NewContest(props: {
  me: Me;
  onCreate: (name: string, file: Blob, fields: Fields) => Promise<void>;
}) {
  const blank = () => ({ name: "", text: template() });
  const draft = useMemo(() => new Kept(`new-contest/${props.me.id}`, blank()), [props.me.id]);
  const { name, text } = draft.value;
  async function create(file: Blob, fields: Fields) {
    await props.onCreate(name, file, fields);
    draft.value = blank();
  }
  return (
    <FileForm
      text={text}
      onInput={(text) => (draft.value = { name, text })}
      button="Make the contest"
      onSend={create}
    >
      <label>
        Its name in addresses and commands, such as spring-2027
        <input
          required
          value={name}
          onInput={(event) => (draft.value = { name: event.currentTarget.value, text })}
        />
      </label>
    </FileForm>
  );
}

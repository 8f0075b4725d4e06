import { useAction } from "../../api";
import type { Mark } from "../../editor/editor";
import { Alert, Deadline, Notes } from "../../parts";
import { links } from "../../route";
import type { ExistingBot, Me, Submitted } from "../../types";
import type { Bench } from "../../work/bench";
import { isSameSource } from "../../work/source";
import type { PageProps } from "../shared";
import { Refusal } from "./refusal";

type Props = PageProps & { bench: Bench; onMark: (mark: Mark) => void };

export function Submit(props: Props) {
  const { arena, game, me } = props;
  return (
    <>
      <Deadline arena={arena} />
      {arena.deadline_passed && (
        <p>
          <a href={links.ladder(game.name)}>See the final.</a>
        </p>
      )}
      {!arena.deadline_passed && me.name === null && (
        <p>
          <a href={links.account()}>Log in or register</a> to put this bot on the ladder.
        </p>
      )}
      {me.name !== null && <SubmitForm {...props} />}
    </>
  );
}

function whatIsSent(bench: Bench): string {
  if (bench.upload.value) return `the uploaded ${bench.upload.value.name}`;
  return bench.isStarter ? "the untouched starter" : "the code in the editor";
}

function SubmitForm({ arena, game, me, bench, onMark }: Props) {
  const { submission } = bench;
  const opening = useAction();
  const open = (id: number) => opening.run(() => bench.open(id));
  const myBots = me.bots.filter((bot) => bot.game === game.name);
  // The starter is never a sequel to anything, so it replaces no version without a question.
  const replaces = bench.isStarter ? 0 : submission.knownVersion;
  const isSequel = myBots.some(
    ({ name, version }) => name === submission.name.value.trim() && version === replaces,
  );

  async function send(replaced: number) {
    const { draft, source } = bench;
    if (source.text !== undefined) draft.checkpoint();
    const submitted = await submission.send(source, replaced);
    if (submitted && draft.text === source.text) {
      draft.checkpoint(`submitted as ${submitted.name}, version ${submitted.version}`);
    }
  }
  function submit(event: Event) {
    event.preventDefault();
    send(replaces);
  }

  const attempt = submission.attempt.value;
  const existing = attempt?.problem?.details.existing;
  return (
    <>
      {!arena.deadline_passed && (
        <form onSubmit={submit}>
          <div class="row">
            <label>
              Bot's name
              <input
                required
                value={submission.name.value}
                readOnly={submission.isBusy}
                onInput={(event) => submission.rename(event.currentTarget.value)}
              />
            </label>
            <button aria-disabled={submission.isBusy}>Submit to the ladder</button>
          </div>
          <p class="soft small">
            That sends <bdi>{whatIsSent(bench)}</bdi>
            {isSequel && `, in place of version ${replaces}`}.
          </p>
        </form>
      )}
      {existing && (
        <Replace
          bot={existing}
          bench={bench}
          onReplace={() => send(existing.version)}
          onOpen={() => open(existing.id)}
        />
      )}
      {attempt?.problem && !existing && (
        <Refusal
          problem={attempt.problem}
          source={attempt.source}
          bench={bench}
          arena={arena}
          onMark={onMark}
        />
      )}
      <div role="status">
        {submission.isBusy && <p class="soft">Submitting…</p>}
        {attempt?.submitted && (
          <Receipt
            submitted={attempt.submitted}
            me={me}
            isOutdated={!isSameSource(attempt.source, bench.source)}
          />
        )}
      </div>
      {myBots.length > 0 && !existing && (
        <p class="row own-bots">
          <span class="soft">Open one of your bots:</span>
          {myBots.map(({ id, name }) => (
            <button key={id} onClick={() => open(id)}>
              <bdi>{name}</bdi>
            </button>
          ))}
        </p>
      )}
      <Alert problem={opening.problem} />
    </>
  );
}

function Replace(props: {
  bot: ExistingBot;
  bench: Bench;
  onReplace: () => void;
  onOpen: () => void;
}) {
  const { bot, bench } = props;
  return (
    <div class="note" role="alert">
      <p>
        You already have a bot called{" "}
        <b>
          <bdi>{bot.name}</bdi>
        </b>
        . Replace its version {bot.version} with <bdi>{whatIsSent(bench)}</bdi>?
      </p>
      <div class="row">
        <button onClick={props.onOpen}>Open it in the editor</button>
        <button onClick={props.onReplace}>Replace it</button>
        <button onClick={() => bench.submission.dismiss()}>Cancel</button>
      </div>
    </div>
  );
}

function Receipt({
  submitted,
  me,
  isOutdated,
}: {
  submitted: Submitted;
  me: Me;
  isOutdated: boolean;
}) {
  const { id, version, unchanged, notes } = submitted;
  const isActive = me.bots.some(
    (bot) => bot.id === id && bot.version === version && bot.state === "active",
  );
  if (!isActive)
    return (
      <p>
        <a href={links.bot(id)}>Version {version} was submitted. See where it is now.</a>
      </p>
    );
  return (
    <>
      <p>
        <a href={links.bot(id)}>Version {version} is on the ladder.</a>{" "}
        {isOutdated ? "Your later changes are not." : unchanged && "It is this very file."}
      </p>
      <Notes notes={notes} />
    </>
  );
}

import { useAction } from "../../api";
import type { Mark } from "../../editor/editor";
import { contestKey, gameOf, isInFinal, keyOf, keyOfBot, takesBots } from "../../ladders";
import { Alert, Deadline, Notes } from "../../parts";
import { links } from "../../route";
import type { ExistingBot, Me, Submitted } from "../../types";
import type { Bench } from "../../work/bench";
import { benchFor } from "../../work/owners";
import { isSameSource } from "../../work/source";
import type { PageProps } from "../shared";
import { Refusal } from "./refusal";

type Props = PageProps & { bench: Bench; onMark: (mark: Mark) => void };

export function Submit(props: Props) {
  const { arena, contests, game, me } = props;
  const open = contests
    .filter((contest) => contest.takes_my_bots && contest.game === game.name)
    .slice(0, 3);
  function bringBotTo(contest: string) {
    const there = gameOf(arena, contests, contestKey(contest));
    if (there) benchFor(there).startFrom(props.bench);
  }
  return (
    <>
      <Deadline arena={arena} contest={game.contest} />
      {isInFinal(arena, game) && (
        <p>
          <a href={links.ladder(keyOf(game))}>See the final.</a>
        </p>
      )}
      {takesBots(arena, game) && me.name === null && (
        <p>
          <a href={links.account()}>Log in or register</a> to put this bot on the ladder.
        </p>
      )}
      {me.name !== null && <SubmitForm {...props} />}
      {!game.contest && open.length > 0 && (
        <p class="note">
          A bot that is submitted here enters no contest. For that, go to{" "}
          {open.map(({ name, title }, place) => (
            <>
              {place > 0 && " or "}
              <a href={links.practice(contestKey(name))} onClick={() => bringBotTo(name)}>
                <bdi>{title}</bdi>
              </a>
            </>
          ))}
          .
        </p>
      )}
    </>
  );
}

function whatIsSent(bench: Bench): string {
  const upload = bench.upload.value;
  if (upload)
    return upload.bytes
      ? `the uploaded ${upload.name}`
      : `${upload.name}, once it is uploaded again`;
  return bench.isStarter ? "the untouched starter" : "the code in the editor";
}

function SubmitForm({ arena, game, me, bench, onMark }: Props) {
  const { submission } = bench;
  const opening = useAction();
  const open = (id: number) => opening.run(() => bench.open(id));
  const myBots = me.bots.filter((bot) => keyOfBot(bot) === keyOf(game));
  const replaces = submission.knownVersion(bench.source);
  const isSequel = myBots.some(
    ({ name, version }) => name === submission.name.value.trim() && version === replaces,
  );

  function submit(event: Event) {
    event.preventDefault();
    bench.submit();
  }

  const attempt = submission.attempt.value;
  const existing = attempt?.problem?.details.existing;
  return (
    <>
      {takesBots(arena, game) && (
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
            <button aria-disabled={submission.isBusy}>
              Submit to the {game.contest ? "contest" : "ladder"}
            </button>
          </div>
          <p class="soft small">
            That sends <bdi>{whatIsSent(bench)}</bdi>
            {game.contest && (
              <>
                {" "}
                to <bdi>{game.contest.title}</bdi>
              </>
            )}
            {isSequel && `, in place of version ${replaces} of ${submission.name.value.trim()}`}.
          </p>
        </form>
      )}
      {existing && (
        <Replace
          bot={existing}
          bench={bench}
          onReplace={() => bench.submit(existing.version)}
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
  const bot = me.bots.find((bot) => bot.id === id);
  if (!bot) return null;
  if (bot.version !== version || bot.state !== "active") {
    const fate = bot.version === version ? bot.state : "replaced";
    return (
      <p>
        <a href={links.bot(id)}>
          Version {version} has since been {fate}.
        </a>
      </p>
    );
  }
  return (
    <>
      <p>
        <a href={links.bot(id)}>Version {version} is on the ladder.</a>{" "}
        {isOutdated ? "What is here now differs from it." : unchanged && "It is this very file."}
      </p>
      <Notes notes={notes} />
    </>
  );
}

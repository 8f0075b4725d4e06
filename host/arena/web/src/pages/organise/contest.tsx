import { useState } from "preact/hooks";
import { asProblem, type Fields, Problem, query, request, useAction, useApi } from "../../api";
import { counted, when } from "../../format";
import { contestKey, PHASES } from "../../ladders";
import { Alert, Notes, Pending, Stale, Table, Time } from "../../parts";
import { goTo, links } from "../../route";
import { announceChange } from "../../session";
import { FileForm } from "./file";
import { TroubleLists } from "./troubles";
import type { ManagedContest } from "./types";

interface Part {
  contest: ManagedContest;
  /** Sends a request to one of the contest's own routes, and shows the contest anew. */
  change: (method: string, route: string, fields?: Fields, file?: Blob) => Promise<void>;
}

const canChange = ({ phase }: ManagedContest): boolean => phase !== "final" && phase !== "ended";

/** A form's time, which was typed in the visitor's own zone. */
const timeIn = (form: HTMLFormElement): string =>
  new Date(String(new FormData(form).get("time"))).toISOString();

/** The arena's messages give times in UTC. */
const withLocalTimes = (text: string): string =>
  text.replace(/\d{4}-\d\d-\d\dT[\d:]{8}Z/g, (time) => when(time, "long"));

const TimeInput = ({ label }: { label: string }) => (
  <label>
    {label}, in your time zone
    <input name="time" type="datetime-local" required max="9999-12-31T00:00" />
  </label>
);

function Invitation({ contest: { name, join_code: code }, change }: Part) {
  const { problem, run } = useAction();
  const address = new URL(
    code ? links.contests(code) : links.ladder(contestKey(name)),
    location.href,
  );
  function renew() {
    if (confirm("Make another code? The old one stops working. Those who have joined stay.")) {
      run(() => change("POST", "/code"));
    }
  }
  return (
    <>
      <h2>Inviting entrants</h2>
      <p>
        {code ? (
          <>
            The join code is <code class="join-code">{code}</code>. This link has it too:
          </>
        ) : (
          "It is open to all, at this link:"
        )}
      </p>
      <pre class="command">{address.href}</pre>
      {code && <button onClick={renew}>Make another code</button>}
      <Alert problem={problem} />
    </>
  );
}

function Times({ contest, change }: Part) {
  const { opens, deadline, final_begins: finalBegins } = contest;
  const { problem, run } = useAction();
  function move(event: Event & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    const time = timeIn(event.currentTarget);
    run(() => change("POST", "/deadline", { when: time }));
  }
  function close() {
    const question =
      "Close submissions now? The final begins once no extension is running, and cannot be undone.";
    if (confirm(question)) run(() => change("POST", "/deadline", { when: "now" }));
  }
  return (
    <>
      <h2>Times</h2>
      <ul>
        {opens && (
          <li>
            Opening: <Time at={opens} />
          </li>
        )}
        <li>Deadline: {deadline ? <Time at={deadline} /> : "none"}</li>
        {finalBegins && finalBegins !== deadline && (
          <li>
            The final, after the last extension: <Time at={finalBegins} />
          </li>
        )}
      </ul>
      {canChange(contest) && (
        <form class="row" onSubmit={move}>
          <TimeInput label="Another deadline" />
          <button>Move the deadline</button>
          {contest.phase === "open" && (
            <button type="button" onClick={close}>
              Close now
            </button>
          )}
        </form>
      )}
      <Alert problem={problem} />
    </>
  );
}

function Entrants({ contest, change }: Part) {
  const { problem, run } = useAction();
  const isChangeable = canChange(contest);
  const extend = (account: string, until: string) =>
    change("POST", "/extensions", { account, until });
  function grant(event: Event & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    const form = event.currentTarget;
    run(() =>
      extend(String(new FormData(form).get("account")), timeIn(form)).then(() => form.reset()),
    );
  }
  function endExtension(account: string) {
    const mayBeLast =
      contest.phase === "extended" ? " If it is the last one, the final begins." : "";
    if (confirm(`End the extension of ${account}?${mayBeLast}`)) run(() => extend(account, "now"));
  }
  function remove(account: string) {
    if (confirm(`Remove ${account} from this contest, with their bots in it?`)) {
      run(() => change("DELETE", "/entrants", { account }));
    }
  }
  return (
    <>
      <h2>{counted(contest.entrants.length, "entrant")}</h2>
      {contest.entrants.length > 0 && (
        <Table label="Entrants" head={["Entrant", "Bots", "Extension"]}>
          {contest.entrants.map(({ name, bots, extended_to: extension }) => (
            <tr key={name}>
              <th scope="row">
                <bdi>{name}</bdi>{" "}
                {isChangeable && (
                  <button class="small" onClick={() => remove(name)}>
                    Remove
                  </button>
                )}
              </th>
              <td class="prose">
                {bots.length === 0 && "none"}
                {bots.map((bot) => (
                  <div key={bot.id}>
                    <a href={links.bot(bot.id)}>
                      <bdi>{bot.name}</bdi>
                    </a>{" "}
                    <span class="soft small">
                      v{bot.version}, {when(bot.submitted)}
                    </span>
                  </div>
                ))}
              </td>
              <td class="prose">
                {extension && when(extension)}{" "}
                {extension && isChangeable && (
                  <button class="small" onClick={() => endExtension(name)}>
                    End it
                  </button>
                )}
              </td>
            </tr>
          ))}
        </Table>
      )}
      {isChangeable && contest.deadline && (
        <form class="row" onSubmit={grant}>
          <label>
            Account
            <input name="account" list="entrants" required autocomplete="off" />
          </label>
          <datalist id="entrants">
            {contest.entrants.map(({ name }) => (
              <option key={name} value={name} />
            ))}
          </datalist>
          <TimeInput label="Its own deadline" />
          <button>Extend</button>
        </form>
      )}
      <Alert problem={problem} />
    </>
  );
}

function ChangeFile({ contest, change }: Part) {
  const [text, setText] = useState(contest.file);
  return (
    <FileForm
      text={text}
      onInput={setText}
      button="Save the file"
      onSend={(file, fields) => change("POST", "", fields, file)}
    />
  );
}

export function ManageContest({ name }: { name: string }) {
  const path = `organiser/contests/${encodeURIComponent(name)}`;
  const loaded = useApi<ManagedContest>(path, 2000);
  const removal = useAction();
  const contest = loaded.data;
  if (!contest) return <Pending loaded={loaded} />;
  const change: Part["change"] = async (method, route, fields = {}, file = undefined) => {
    await request(method, `${path}${route}${query(fields)}`, file).catch((thrown) => {
      throw new Problem(withLocalTimes(asProblem(thrown).message));
    });
    loaded.reload();
    await announceChange();
  };
  async function remove() {
    if (!confirm("Remove this contest for good?")) return;
    await request("DELETE", path);
    await announceChange();
    goTo(links.organise());
  }
  const part = { contest, change };
  const hasEntries =
    contest.withdrawn.length > 0 || contest.entrants.some(({ bots }) => bots.length > 0);
  return (
    <div class="page">
      <h1>
        <bdi>{contest.title}</bdi>
      </h1>
      <p>
        <code>{contest.name}</code> is{" "}
        {contest.phase === "ended" ? "over, and its final is frozen" : PHASES[contest.phase]}.{" "}
        <a href={links.ladder(contestKey(contest.name))}>See its standings.</a>
      </p>
      <Stale loaded={loaded} />
      <Notes notes={contest.notes.map((note) => `Note: ${note}.`)} />
      {canChange(contest) && <Invitation {...part} />}
      <Times {...part} />
      <Entrants {...part} />
      <TroubleLists
        troubles={contest}
        onChange={contest.phase === "ended" ? undefined : loaded.reload}
      />
      <h2>Results</h2>
      <div class="row">
        <a class="button" href={`api/${path}/standings.csv`}>
          Export the standings
        </a>
        <a class="button" href={`api/organiser/export${query({ contest: contest.name })}`}>
          Export all games
        </a>
      </div>
      {canChange(contest) && (
        <>
          <h2>Its file</h2>
          <p class="soft">
            Once it has entries, its game, terms, settings and limits cannot change.
          </p>
          {/* An older text would undo a deadline that has been moved since. */}
          <ChangeFile key={contest.file} {...part} />
        </>
      )}
      {!hasEntries && (
        <p>
          <button onClick={() => removal.run(remove)}>Remove the contest</button>
        </p>
      )}
      <Alert problem={removal.problem} />
    </div>
  );
}

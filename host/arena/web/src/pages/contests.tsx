import { useEffect, useState } from "preact/hooks";
import { request, useAction } from "../api";
import { when } from "../format";
import { contestKey, gameOf, PHASES } from "../ladders";
import { Alert, Table } from "../parts";
import { goTo, links } from "../route";
import { announceChange } from "../session";
import type { Contest } from "../types";
import { LogIn } from "./account/log-in";
import type { PageProps } from "./shared";

function Join({ code = "", contests }: { code?: string; contests: Contest[] }) {
  const [typed, setTyped] = useState(code);
  const [joined, setJoined] = useState<string>();
  const { problem, run } = useAction();
  // Until the list has the contest, its page would say that it is not open to the visitor.
  const isListed = contests.some(({ name }) => name === joined);
  useEffect(() => {
    if (joined && isListed) goTo(links.ladder(contestKey(joined)));
  }, [joined, isListed]);
  function join(event: Event) {
    event.preventDefault();
    run(async () => {
      setJoined((await request<Contest>("POST", "join", { code: typed })).name);
      await announceChange();
    });
  }
  return (
    <>
      <form class="row" onSubmit={join}>
        <label>
          Join code
          <input
            required
            autocomplete="off"
            spellcheck={false}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <button class="primary">Join</button>
      </form>
      <Alert problem={problem} />
    </>
  );
}

/** A table of contests, each with a link to where `linkTo` says. */
export function ContestTable(
  props: Pick<PageProps, "arena" | "contests"> & { linkTo: (name: string) => string },
) {
  const { arena, contests, linkTo } = props;
  if (contests.length === 0) return null;
  return (
    <Table label="Contests" head={["Contest", "Game", "State", "Deadline"]}>
      {contests.map(({ name, title, game, plugin, phase, my_deadline: deadline, joined }) => (
        <tr key={name} class={joined ? "mine" : ""}>
          <th scope="row">
            <a href={linkTo(name)}>
              <bdi>{title}</bdi>
            </a>{" "}
            {joined && <span class="soft small">joined</span>}
          </th>
          <td>
            <bdi>{(plugin ?? gameOf(arena, [], game))?.title}</bdi>
          </td>
          <td class="words">{PHASES[phase]}</td>
          <td class="words">{deadline ? when(deadline) : "none"}</td>
        </tr>
      ))}
    </Table>
  );
}

/** `code` comes with an invitation. */
export function Contests({ code, ...props }: PageProps & { code?: string }) {
  const { contests, me } = props;
  if (code && me.name === null) {
    return (
      <div class="page">
        <p class="note">Log in or register, and then you can join the contest.</p>
        <LogIn {...props} />
      </div>
    );
  }
  return (
    <div class="page">
      <h1>Contests</h1>
      <ContestTable {...props} linkTo={(name) => links.ladder(contestKey(name))} />
      <p class="soft">
        {contests.length === 0 && "No contest is open to all. "}
        One that needs a join code shows here once you have joined it.
      </p>
      {me.name === null ? (
        <p>
          <a href={links.account()}>Log in or register</a> to join one.
        </p>
      ) : (
        <Join key={code} code={code} contests={contests} />
      )}
    </div>
  );
}

/** In place of a contest's page. The list does not say whether it exists. */
export function NotJoined(props: PageProps) {
  return (
    <div class="page">
      <h1>This contest is not open to you</h1>
      <p>It needs a join code from its organiser, or the link is mistyped.</p>
      {props.me.name === null ? <LogIn {...props} /> : <Join contests={props.contests} />}
    </div>
  );
}

import { useState } from "preact/hooks";
import { request, useAction } from "../api";
import { counted } from "../format";
import { Alert, Table } from "../parts";
import type { PageProps } from "./shared";

export function Account(props: PageProps) {
  return (
    <div class="page">{props.me.name === null ? <LogIn {...props} /> : <Profile {...props} />}</div>
  );
}

function LogIn({ arena, onChange }: PageProps) {
  const { problem, run } = useAction();
  function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    const route = (event.submitter as HTMLButtonElement).value;
    const fields = Object.fromEntries(new FormData(event.currentTarget));
    run(() => request("POST", route, fields).then(onChange));
  }
  return (
    <form class="narrow" onSubmit={submit}>
      <h1>Log in</h1>
      <p class="soft">Practice needs no account. The ladder does.</p>
      <label>
        Name
        <input name="name" required maxLength={64} autocomplete="username" />
      </label>
      <label>
        Password
        <input
          name="password"
          type="password"
          required
          minLength={8}
          autocomplete="current-password"
        />
      </label>
      <div class="row">
        <button class="primary" value="session">
          Log in
        </button>
        {arena.registration_open ? (
          <button value="accounts">Register</button>
        ) : (
          <span class="soft">Registration is closed.</span>
        )}
      </div>
      <Alert problem={problem} />
    </form>
  );
}

function Profile({ arena, game, me, onChange }: PageProps) {
  const [token, setToken] = useState<string>();
  const { problem, run } = useAction();
  const newToken = async () => setToken((await request<{ token: string }>("POST", "tokens")).token);
  const route = new URL(`api/bots?game=${game.name}&name=mine&file=mine.js`, location.href);
  return (
    <>
      <div class="row">
        <h1>
          <bdi>{me.name}</bdi>
        </h1>
        <button onClick={() => run(() => request("DELETE", "session").then(onChange))}>
          Log out
        </button>
      </div>
      <h2>Your bots</h2>
      <p class="soft">
        You may have {counted(arena.max_bots, "bot")} in each game.{" "}
        <a href="#/practice">Submit one from practice.</a>
      </p>
      {me.bots.length > 0 && (
        <Table label="Your bots" head={["Bot", "Game", "Version", "State"]}>
          {me.bots.map((bot) => (
            <tr key={bot.id}>
              <th scope="row">
                <a href={`#/bot/${bot.id}`}>
                  <bdi>{bot.name}</bdi>
                </a>
              </th>
              <td>{bot.game}</td>
              <td>{bot.version}</td>
              <td>{bot.state}</td>
            </tr>
          ))}
        </Table>
      )}
      <h2>Submit from a script</h2>
      <button onClick={() => run(newToken)}>Make a token</button>
      {token && (
        <pre class="command">{`curl --data-binary @mine.js -H 'Authorization: Bearer ${token}' '${route}'`}</pre>
      )}
      <Alert problem={problem} />
    </>
  );
}

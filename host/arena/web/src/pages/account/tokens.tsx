import { useState } from "preact/hooks";
import { query, request, useAction, useApi } from "../../api";
import { when } from "../../format";
import { ladderFields } from "../../ladders";
import { Alert, Table } from "../../parts";
import type { Game, Token } from "../../types";

export function Tokens({ game }: { game: Game }) {
  const loaded = useApi<{ tokens: Token[] }>("tokens", 5000);
  const [label, setLabel] = useState("");
  const [made, setMade] = useState<string>();
  const { problem, run } = useAction();
  function make(event: Event) {
    event.preventDefault();
    run(async () => {
      setMade((await request<{ token: string }>("POST", `tokens${query({ label })}`)).token);
      setLabel("");
      loaded.reload();
    });
  }
  async function revoke({ id }: Token) {
    setMade(undefined);
    await request("DELETE", `tokens/${id}`).finally(loaded.reload);
  }
  const route = new URL(
    `api/bots${query({ ...ladderFields(game), name: "mine", file: "mine.js" })}`,
    location.href,
  );
  return (
    <>
      <h2>Log-ins and tokens</h2>
      <p class="soft">
        A token lets a script submit for you. In a terminal, <code>sutda-host login</code> makes one
        itself.
      </p>
      <form class="row" onSubmit={make}>
        <label>
          What it is for
          <input value={label} onInput={(event) => setLabel(event.currentTarget.value)} />
        </label>
        <button>Make a token</button>
      </form>
      {made && (
        <>
          <p>Copy it now, as it is shown only once:</p>
          <pre class="command">{`curl --data-binary @mine.js -H 'Authorization: Bearer ${made}' '${route}'`}</pre>
        </>
      )}
      <Alert problem={problem ?? loaded.problem} />
      <Table label="Log-ins and tokens" head={["Kind", "Made", "Ends", "Action"]}>
        {loaded.data?.tokens.map((token) => (
          <tr key={token.id}>
            <th scope="row">
              {token.kind === "session" ? "Log-in" : "Token"} <bdi class="soft">{token.label}</bdi>
            </th>
            <td class="prose">{token.created ? when(token.created) : "unknown"}</td>
            <td class="prose">{token.expires ? when(token.expires) : "never"}</td>
            <td>
              {token.current ? (
                "this one"
              ) : (
                <button onClick={() => run(() => revoke(token))}>Revoke</button>
              )}
            </td>
          </tr>
        ))}
      </Table>
    </>
  );
}

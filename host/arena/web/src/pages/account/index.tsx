import { useState } from "preact/hooks";
import { useAction } from "../../api";
import { counted } from "../../format";
import { Alert, Deadline, Stale, Table } from "../../parts";
import { links } from "../../route";
import { logOut, sessionProblem } from "../../session";
import { eraseWork } from "../../work/owners";
import { gameNamed, type PageProps } from "../shared";
import { LogIn } from "./log-in";
import { ChangePassword } from "./password";
import { Tokens } from "./tokens";

export function Account(props: PageProps) {
  return (
    <div class="page">{props.me.name === null ? <LogIn {...props} /> : <Profile {...props} />}</div>
  );
}

function Profile({ arena, game, me }: PageProps) {
  const { problem, run } = useAction();
  const [passwordChanges, setPasswordChanges] = useState(0);
  async function logOutAndErase() {
    if (!confirm("Erase your drafts and their history from this browser? Submitted bots stay."))
      return;
    await logOut();
    eraseWork(me);
  }
  return (
    <>
      <div class="row">
        <h1>
          <bdi>{me.name}</bdi>
        </h1>
        <button onClick={() => run(logOut)}>Log out</button>
      </div>
      <Alert problem={problem} />
      <Stale loaded={{ problem: sessionProblem.value }} />
      <h2>Your bots</h2>
      <p class="soft">
        You may have {counted(arena.max_bots, "bot")} in each game.{" "}
        <a href={links.practice(game.name)}>Go to your bot, and submit it.</a>
      </p>
      <Deadline arena={arena} />
      {me.bots.length > 0 && (
        <Table label="Your bots" head={["Bot", "Game", "Version", "State"]}>
          {me.bots.map((bot) => (
            <tr key={bot.id}>
              <th scope="row">
                <a href={links.bot(bot.id)}>
                  <bdi>{bot.name}</bdi>
                </a>
              </th>
              <td>{gameNamed(arena, bot.game)?.title}</td>
              <td>{bot.version}</td>
              <td>{bot.state}</td>
            </tr>
          ))}
        </Table>
      )}
      <Tokens key={passwordChanges} game={game} />
      <ChangePassword me={me} onChange={() => setPasswordChanges(passwordChanges + 1)} />
      <h2>On a shared computer</h2>
      <p class="soft">
        Once you log out, the page shows your drafts to nobody, but they stay in this browser's
        storage.
      </p>
      <button onClick={() => run(logOutAndErase)}>Erase my drafts and leave</button>
    </>
  );
}

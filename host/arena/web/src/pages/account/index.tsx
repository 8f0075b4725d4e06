import { useState } from "preact/hooks";
import { useAction } from "../../api";
import { counted } from "../../format";
import { gameOf, keyOf, keyOfBot, titleOf } from "../../ladders";
import { Alert, Deadline, Stale, Table } from "../../parts";
import { links } from "../../route";
import { logOut, sessionProblem } from "../../session";
import type { MyBot } from "../../types";
import { eraseWork } from "../../work/owners";
import type { PageProps } from "../shared";
import { LogIn } from "./log-in";
import { ChangePassword } from "./password";
import { Tokens } from "./tokens";

export function Account(props: PageProps) {
  return (
    <div class="page">{props.me.name === null ? <LogIn {...props} /> : <Profile {...props} />}</div>
  );
}

function Profile({ arena, contests, game, me }: PageProps) {
  const { problem, run } = useAction();
  const [passwordChanges, setPasswordChanges] = useState(0);
  function ladderTitle(bot: MyBot): string | undefined {
    const ladder = gameOf(arena, contests, keyOfBot(bot));
    return ladder && titleOf(ladder);
  }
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
        You may have {counted(game.contest?.max_bots ?? arena.max_bots, "bot")} in{" "}
        <bdi>{game.contest?.title ?? "each game"}</bdi>.{" "}
        <a href={links.practice(keyOf(game))}>Go to your bot, and submit it.</a>
      </p>
      <Deadline arena={arena} contest={game.contest} />
      {me.bots.length > 0 && (
        <Table label="Your bots" head={["Bot", "Ladder", "Version", "State"]}>
          {me.bots.map((bot) => (
            <tr key={bot.id}>
              <th scope="row">
                <a href={links.bot(bot.id)}>
                  <bdi>{bot.name}</bdi>
                </a>
              </th>
              <td class="prose">
                <bdi>{ladderTitle(bot)}</bdi>
              </td>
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

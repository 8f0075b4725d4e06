import { useState } from "preact/hooks";
import { query, request, useAction, useApi } from "../api";
import { counted, signed } from "../format";
import { Alert, Pending, Table } from "../parts";
import type { BotPage, GameLine, GameRecord } from "../types";
import { Viewer } from "../viewer/viewer";

function result({ scores, seat, fault, void: stopped }: GameLine): string {
  if (stopped) return stopped;
  if (fault) return `${fault.kind} in round ${fault.round}, ${fault.hook}: ${fault.message}`;
  const best = Math.max(...scores.filter((_, other) => other !== seat));
  return `${scores[seat] > best ? "won" : scores[seat] < best ? "lost" : "drew"} ${scores[seat]} to ${best}`;
}

function Games({ title, games }: { title: string; games: GameLine[] }) {
  if (games.length === 0) return null;
  return (
    <>
      <h2>{title}</h2>
      <Table label={title} head={["Against", "Result", "Replay"]}>
        {games.map((game) => (
          <tr key={game.id}>
            <th scope="row">
              <bdi>{game.players.filter((_, seat) => seat !== game.seat).join(", ")}</bdi>
            </th>
            <td class={game.fault || game.void ? "prose bad" : "prose"}>{result(game)}</td>
            <td>{!game.void && <a href={`#/game/${game.id}.${game.seat}`}>Watch</a>}</td>
          </tr>
        ))}
      </Table>
    </>
  );
}

export function Bot({ id, onChange }: { id: string; onChange: () => void }) {
  const [version, setVersion] = useState<number>();
  const loaded = useApi<BotPage>(`bots/${Number(id)}?${query({ version })}`, 5000);
  const { problem, run } = useAction();
  if (!loaded.data) return <Pending loaded={loaded} />;
  const bot = loaded.data;
  const { standing } = bot;
  const { withdrawal } = bot.versions[0];
  async function remove() {
    await request("DELETE", `bots/${bot.id}`);
    onChange();
    location.hash = "#/account";
  }
  return (
    <div class="page">
      <h1>
        <bdi>{bot.name}</bdi>
      </h1>
      <p>
        A {bot.game} bot by <bdi>{bot.owner}</bdi>.{" "}
        {withdrawal &&
          `It was withdrawn for ${withdrawal}. A new version plays again, or the operator can reinstate it.`}
        {standing?.elo_ci &&
          `Rank ${standing.rank}, with ${signed(standing.elo)} Elo (${signed(standing.elo_ci[0])} to ${signed(standing.elo_ci[1])}) after ${counted(standing.games, "game")}.`}
      </p>
      <div class="row">
        <label>
          Version
          <select
            value={bot.version}
            onChange={(event) => setVersion(Number(event.currentTarget.value))}
          >
            {bot.versions.map(({ number, state, submitted }) => (
              <option
                value={number}
              >{`${number}, ${state}, ${new Date(submitted).toLocaleString()}`}</option>
            ))}
          </select>
        </label>
        {bot.mine && (
          <>
            <a class="button" href={`api/bots/${bot.id}/source?version=${bot.version}`}>
              Download
            </a>
            <button
              onClick={() =>
                confirm("Remove this bot, with all its versions and games?") && run(remove)
              }
            >
              Remove
            </button>
          </>
        )}
      </div>
      <Alert problem={problem} />
      <Games title="Latest faults" games={bot.faults} />
      <Games title="Latest games" games={bot.games} />
      {bot.games.length === 0 && <p class="soft">This version has no games yet.</p>}
    </div>
  );
}

/** `id` is the game's, a dot, and the seat whose side to take. */
export function LadderGame({ id }: { id: string }) {
  const [game, seat] = id.split(".");
  const loaded = useApi<GameRecord>(`games/${encodeURIComponent(game)}`);
  if (!loaded.data) return <Pending loaded={loaded} />;
  return (
    <div class="alone">
      <Viewer record={loaded.data} me={loaded.data.players[Number(seat)] ? Number(seat) : 0} />
    </div>
  );
}

import { useApi } from "../api";
import { settingsText, signed } from "../format";
import { Pending, Range, Table } from "../parts";
import type { Interval, Leaderboard } from "../types";
import type { PageProps } from "./shared";

export function Ladder({ arena, game, me }: PageProps) {
  const loaded = useApi<Leaderboard>(`leaderboard?game=${game.name}`, 2000);
  if (!loaded.data) return <Pending loaded={loaded} />;
  const { stage, settled, settings, players, withdrawn } = loaded.data;
  const ends = players.flatMap((player) => player.elo_ci ?? []);
  const scale: Interval = [Math.min(-1, ...ends), Math.max(1, ...ends)];
  return (
    <div class="page">
      <h1>
        {game.title} {stage}
      </h1>
      <p class="soft">
        {settingsText(settings)}.{" "}
        {players.length > 1 && (settled ? "All games are played." : "Games are being played.")}{" "}
        {arena.deadline &&
          `Submissions ${stage === "final" ? "closed" : "close"} at ${new Date(arena.deadline).toLocaleString()}.`}
      </p>
      {players.length > 0 && (
        <Table label="Ladder" head={["Bot", "Elo", "95% interval", "Games"]}>
          {players.map(({ id, rank, name, owner, version, elo, elo_ci: interval, games }) => (
            <tr key={id} class={owner === me.name ? "mine" : ""}>
              <th scope="row">
                <span class="rank">{rank}</span>
                <a href={`#/bot/${id}`}>
                  <bdi>{name}</bdi>
                </a>{" "}
                <span class="soft small">
                  v{version} by <bdi>{owner}</bdi>
                </span>
              </th>
              <td>
                <b>{interval ? signed(elo) : "unrated"}</b>
              </td>
              <td class="wide">
                {interval && (
                  <div class="spread">
                    <Range value={elo} interval={interval} scale={scale} neutral={0} />
                    <span class="soft">
                      {signed(interval[0])} to {signed(interval[1])}
                    </span>
                  </div>
                )}
              </td>
              <td>{games}</td>
            </tr>
          ))}
        </Table>
      )}
      {withdrawn.length > 0 && (
        <>
          <h2>Not in the standings</h2>
          <ul>
            {withdrawn.map(({ id, name, owner, reason }) => (
              <li key={id}>
                <a href={`#/bot/${id}`}>
                  <bdi>{name}</bdi>
                </a>{" "}
                by <bdi>{owner}</bdi> was withdrawn for {reason}.
              </li>
            ))}
          </ul>
        </>
      )}
      {players.length < 2 && (
        <p>
          Games begin once two bots are here. <a href="#/practice">Write one and submit it.</a>
        </p>
      )}
    </div>
  );
}

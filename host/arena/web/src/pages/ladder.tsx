import { useApi } from "../api";
import { settingsText, signed } from "../format";
import { Deadline, eloScale, Pending, Range, Stale, Table } from "../parts";
import { links } from "../route";
import type { Leaderboard, Player } from "../types";
import type { PageProps } from "./shared";

function Winners({ players }: { players: Player[] }) {
  if (players.length === 0) return null;
  return (
    <p class="winners">
      {players.length === 1 ? "The winner is " : "First place is shared by "}
      {players.map(({ id, name, owner }, place) => (
        <>
          {place > 0 && " and "}
          <a href={links.bot(id)}>
            <bdi>{name}</bdi>
          </a>{" "}
          by <bdi>{owner}</bdi>
        </>
      ))}
      .
    </p>
  );
}

export function Ladder({ arena, game, me }: PageProps) {
  const loaded = useApi<Leaderboard>(`leaderboard?game=${game.name}`, 2000);
  if (!loaded.data) return <Pending loaded={loaded} />;
  const { stage, settled, settings, terms, players, withdrawn } = loaded.data;
  const ends = players.flatMap((player) => player.elo_ci ?? []);
  const scale = eloScale(ends);
  return (
    <div class="page">
      <h1>
        {game.title} {stage}
      </h1>
      <p class="soft">
        {settingsText(settings)}.{" "}
        {terms === "equal-work" &&
          "The terms are equal-work: a .wasm file pays more fuel for each instruction than a script, so enter a script as its source. "}
        {players.length > 1 && (settled ? "All games are played." : "Games are being played.")}
      </p>
      <Deadline arena={{ ...arena, deadline_passed: stage === "final" }} />
      <Stale loaded={loaded} />
      {stage === "final" && settled && (
        <Winners players={players.filter(({ rank }) => rank === 1)} />
      )}
      {players.length > 0 && (
        <Table label="Ladder" head={["Bot", "Elo", "95% interval", "Games"]}>
          {players.map(({ id, rank, name, owner, version, elo, elo_ci: interval, games }) => (
            <tr key={id} class={owner === me.name ? "mine" : ""}>
              <th scope="row">
                <span class="rank">{rank}</span>
                <a href={links.bot(id)}>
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
                <a href={links.bot(id)}>
                  <bdi>{name}</bdi>
                </a>{" "}
                by <bdi>{owner}</bdi> was withdrawn for {reason}.
              </li>
            ))}
          </ul>
        </>
      )}
      {players.length < 2 && stage === "final" && (
        <p>A final needs two bots, so there is no winner.</p>
      )}
      {players.length < 2 && stage === "ladder" && (
        <p>
          Games begin once two bots are here.{" "}
          <a href={links.practice(game.name)}>Write one and submit it.</a>
        </p>
      )}
    </div>
  );
}

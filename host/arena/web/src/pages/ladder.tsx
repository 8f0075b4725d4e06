import { query, useApi } from "../api";
import { counted, settingsText, signed } from "../format";
import { keyOf, ladderFields, titleOf } from "../ladders";
import { Deadline, eloScale, Pending, Range, Stale, Table, Time } from "../parts";
import { links } from "../route";
import type { Contest, ContestPage, Game, Leaderboard, Me, Player } from "../types";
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

/** Marks stand among the players, by their ratings. */
function Standings({ players, marks, me }: { players: Player[]; marks: Player[]; me: Me }) {
  const strength = ({ elo, elo_ci }: Player) => (elo_ci ? elo : -Number.MAX_VALUE);
  const rows = [...players, ...marks].sort((one, other) => strength(other) - strength(one));
  const scale = eloScale(rows.flatMap((row) => row.elo_ci ?? []));
  return (
    <Table label="Ladder" head={["Bot", "Elo", "95% interval", "Games"]}>
      {rows.map((row) => {
        const { id, rank, name, owner, version, elo, elo_ci: interval, games } = row;
        const isMark = marks.includes(row);
        return (
          <tr key={id} class={isMark ? "mark" : owner === me.name ? "mine" : ""}>
            <th scope="row">
              <span class="rank">{rank}</span>
              <a href={links.bot(id)}>
                <bdi>{name}</bdi>
              </a>{" "}
              <span class="soft small">
                {isMark ? (
                  "fixed mark"
                ) : (
                  <>
                    v{version} by <bdi>{owner}</bdi>
                  </>
                )}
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
        );
      })}
    </Table>
  );
}

function AboutContest({ contest, game }: { contest: Contest; game: Game }) {
  const path = `contests/${encodeURIComponent(contest.name)}`;
  const description = useApi<ContestPage>(path, 30_000).data?.description;
  return (
    <>
      {description && (
        <p class="description" dir="auto">
          {description}
        </p>
      )}
      <p>
        A contest of {game.title}, with {counted(contest.max_bots, "bot")} for each entrant and a
        final of {counted(contest.final_games, "game")} for each pairing.{" "}
        <a href={`api/${path}/contest.toml`}>Download contest.toml</a> to play under its conditions
        on your own computer.
      </p>
    </>
  );
}

export function Ladder({ arena, game, me }: PageProps) {
  const loaded = useApi<Leaderboard>(`leaderboard${query(ladderFields(game))}`, 2000);
  if (!loaded.data) return <Pending loaded={loaded} />;
  const { stage, settled, settings, terms, players, marks, withdrawn } = loaded.data;
  const { contest } = game;
  const field = players.length + marks.length;
  const played =
    contest && stage === "final" ? "These standings are frozen." : "All games are played.";
  return (
    <div class="page">
      <h1>
        <bdi>{titleOf(game)}</bdi>
        {contest ? ": " : " "}
        {stage}
      </h1>
      {contest && <AboutContest contest={contest} game={game} />}
      <p class="soft">
        {settingsText(settings)}.{" "}
        {terms === "equal-work" &&
          "The terms are equal-work: a .wasm file pays more fuel for each instruction than a script, so enter a script as its source. "}
        {marks.length > 0 && "A rating of 0 is the average of the fixed marks. "}
        {field > 1 && (settled ? played : "Games are being played.")}
      </p>
      <Deadline arena={{ ...arena, deadline_passed: stage === "final" }} contest={contest} />
      {contest?.phase === "extended" && stage === "ladder" && contest.final_begins && (
        <p>
          The final waits for an extension, and begins on <Time at={contest.final_begins} />.
        </p>
      )}
      <Stale loaded={loaded} />
      {stage === "final" && settled && (
        <Winners players={players.filter(({ rank }) => rank === 1)} />
      )}
      {field > 0 && <Standings players={players} marks={marks} me={me} />}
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
      {(field < 2 || players.length === 0) && stage === "final" && (
        <p>A final needs two bots, so there is no winner.</p>
      )}
      {(field < 2 || (contest?.takes_my_bots && !players.some(({ owner }) => owner === me.name))) &&
        stage === "ladder" && (
          <p>
            {field < 2 ? "Games begin once two bots are here." : "You have no bot here yet."}{" "}
            <a href={links.practice(keyOf(game))}>Write one and submit it.</a>
          </p>
        )}
    </div>
  );
}

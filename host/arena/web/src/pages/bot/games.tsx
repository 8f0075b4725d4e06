import { query, useApi } from "../../api";
import { counted, inRound, percent } from "../../format";
import { Pending, Table } from "../../parts";
import { goTo, links } from "../../route";
import { gamesIn } from "../../tally";
import type { GameLine, GamesPage, OpponentLine } from "../../types";
import { type Filters, RESULTS } from "./filters";

interface Props {
  contest?: string;
  bot: number;
  version: number;
  filters: Filters;
  /** It changes when games are added. Asking only then spares the arena a read of them all. */
  progress: string;
}

/** The address of this page with other filters, from the first page unless `change` names one. */
const linkWith = ({ bot, filters }: Props, change: Filters) =>
  links.bot(bot, { ...filters, page: undefined, ...change });

export function Games(props: Props) {
  const { bot, version, filters } = props;
  const met = useApi<{ opponents: OpponentLine[] }>(
    `bots/${bot}/opponents${query({ version })}`,
    undefined,
    props.progress,
  );
  const opponents = met.data?.opponents ?? [];
  const isUnmet =
    filters.opponent !== undefined && opponents.every(({ id }) => id !== filters.opponent);
  return (
    <>
      {opponents.length > 0 && <Records {...props} opponents={opponents} />}
      <h2>Games</h2>
      <p class="soft small">
        These are all of this version's games. A rating counts only those against current versions,
        and a final only its own.
      </p>
      <div class="row">
        <label>
          Result
          <select
            value={filters.result ?? ""}
            onChange={(event) =>
              goTo(linkWith(props, { result: event.currentTarget.value || undefined }))
            }
          >
            <option value="">any</option>
            {RESULTS.map((result) => (
              <option value={result}>{result}</option>
            ))}
          </select>
        </label>
        <label>
          Opponent
          <select
            value={filters.opponent ?? ""}
            onChange={(event) =>
              goTo(linkWith(props, { opponent: Number(event.currentTarget.value) || undefined }))
            }
          >
            <option value="">anyone</option>
            {isUnmet && <option value={filters.opponent}>one that it has not met</option>}
            {opponents.map(({ id, owner, name }) => (
              <option value={id}>{`${owner}/${name}`}</option>
            ))}
          </select>
        </label>
      </div>
      <GameList {...props} />
    </>
  );
}

function Records({ opponents, ...props }: Props & { opponents: OpponentLine[] }) {
  const count = (games: number, opponent: number, result: string) => (
    <td>{games > 0 ? <a href={linkWith(props, { opponent, result })}>{games}</a> : 0}</td>
  );
  return (
    <div class="records">
      <h2>Against each opponent</h2>
      <Table label="Against each opponent" head={["Opponent", "Won", "Drawn", "Lost", "Win rate"]}>
        {opponents.map((line) => (
          <tr key={line.id}>
            <th scope="row">
              <a href={links.bot(line.id)}>
                <bdi>{`${line.owner}/${line.name}`}</bdi>
              </a>
            </th>
            {count(line.wins, line.id, "won")}
            {count(line.draws, line.id, "drawn")}
            {count(line.losses, line.id, "lost")}
            <td>{percent(line.wins / gamesIn(line))}</td>
          </tr>
        ))}
      </Table>
    </div>
  );
}

/** Against `opponent`, or else against the best of the others. */
function resultText(
  { scores, bots, seat, fault, void: stopped }: GameLine,
  opponent?: number,
): string {
  if (stopped) return stopped;
  const isRival = (other: number) =>
    other !== seat && (opponent === undefined || bots[other] === opponent);
  const best = Math.max(...scores.filter((_, other) => isRival(other)));
  const verb = scores[seat] > best ? "won" : scores[seat] < best ? "lost" : "drew";
  const result = `${verb} ${scores[seat]} to ${best}`;
  if (!fault) return result;
  const cause = `${fault.hook} (${fault.kind}): ${fault.message}`;
  if (!fault.forfeit) return `${result}, which stands despite a later fault in ${cause}`;
  return `${verb} by forfeit ${inRound(fault.round)}, in ${cause}`;
}

function GameList(props: Props) {
  const { bot, version, filters } = props;
  const loaded = useApi<GamesPage>(
    `bots/${bot}/games${query({ ...filters, version })}`,
    undefined,
    props.progress,
  );
  if (!loaded.data)
    return (
      <div class="game-list">
        <Pending loaded={loaded} />
      </div>
    );
  const { games, page, pages, total } = loaded.data;
  return (
    <div class="game-list">
      <p class="row paging">
        <span role="status">
          {counted(total, "game")}
          {page > pages
            ? `. The last page is ${pages}.`
            : total > 0 && `, newest first. Page ${page} of ${pages}.`}
        </span>
        {page > 1 && (
          <a class="button" href={linkWith(props, { page: Math.min(page - 1, pages) })}>
            Newer
          </a>
        )}
        {page < pages && (
          <a class="button" href={linkWith(props, { page: page + 1 })}>
            Older
          </a>
        )}
      </p>
      {games.length > 0 && (
        <Table label="Games" head={["Against", "Result", "Replay"]}>
          {games.map((game) => (
            <tr key={game.id}>
              <th scope="row">
                <bdi>{game.players.filter((_, seat) => seat !== game.seat).join(", ")}</bdi>
              </th>
              <td class={game.fault || game.void ? "prose bad" : "prose"}>
                {resultText(game, filters.opponent)}
              </td>
              <td>
                {!game.void && <a href={links.game(game.id, game.seat, props.contest)}>Watch</a>}
              </td>
            </tr>
          ))}
        </Table>
      )}
    </div>
  );
}

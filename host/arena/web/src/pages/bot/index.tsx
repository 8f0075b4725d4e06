import { useEffect } from "preact/hooks";
import { query, request, useAction, useApi } from "../../api";
import { counted, signed, when } from "../../format";
import { gameOf, isInFinal, keyOf, keyOfBot, takesBots } from "../../ladders";
import { Alert, Pending, Stale } from "../../parts";
import { goTo, links } from "../../route";
import { announceChange } from "../../session";
import type { BotPage, Version } from "../../types";
import { benchFor } from "../../work/owners";
import type { PageProps } from "../shared";
import { filtersIn } from "./filters";
import { Games } from "./games";
import { RatingChart } from "./rating-chart";

function standingText(
  { number, state, standing, withdrawal }: Version,
  isLatest: boolean,
  stage: string,
): string {
  if (withdrawal) {
    const cure = isLatest ? " A new version plays again, or an organiser can reinstate it." : "";
    return `It was withdrawn for ${withdrawal}.${cure}`;
  }
  if (!standing) {
    return state === "active"
      ? `Version ${number} is not rated yet.`
      : `Version ${number} was replaced, and no rating was kept for it.`;
  }
  const {
    rank,
    elo,
    elo_ci: [low, high],
    games,
  } = standing;
  const rating = `rank ${rank}, with ${signed(elo)} Elo (${signed(low)} to ${signed(high)}) after ${counted(games, "game")}`;
  return state === "active"
    ? `Version ${number} has ${rating} ${stage}.`
    : `When it was replaced, version ${number} had ${rating}.`;
}

export function Bot({
  id,
  fields,
  arena,
  contests,
  onLadder,
}: PageProps & { id: number; fields: URLSearchParams }) {
  const loaded = useApi<BotPage>(`bots/${id}`, 5000);
  const { problem, run } = useAction();
  const bot = loaded.data;
  const key = bot && keyOfBot(bot);
  const game = gameOf(arena, contests, key);
  useEffect(() => game && onLadder(keyOf(game)), [game && key]);
  if (!bot || !game) return <Pending loaded={loaded} />;

  const filters = filtersIn(fields);
  const version = bot.versions.find(({ number }) => number === (filters.version ?? bot.version));
  const progress =
    version?.state === "active" ? `${bot.games[0]?.id} ${version.standing?.games}` : "";
  const open = async () => {
    await benchFor(game).open(id, version?.number);
    goTo(links.practice(keyOf(game)));
  };
  async function remove() {
    if (!confirm("Remove this bot, with all its versions and games?")) return;
    await request("DELETE", `bots/${id}`);
    await announceChange();
    goTo(links.account());
  }
  return (
    <div class="page">
      <h1>
        <bdi>{bot.name}</bdi>
      </h1>
      <p>
        {game.contest ? (
          <>
            {bot.mark ? (
              "A fixed mark"
            ) : (
              <>
                A bot by <bdi>{bot.owner}</bdi>
              </>
            )}{" "}
            in{" "}
            <a href={links.ladder(keyOf(game))}>
              <bdi>{game.contest.title}</bdi>
            </a>
          </>
        ) : (
          <>
            A <a href={links.ladder(game.name)}>{game.title}</a> bot by <bdi>{bot.owner}</bdi>
          </>
        )}
        .{" "}
        {bot.mark
          ? "It takes no rank."
          : version
            ? standingText(
                version,
                version.number === bot.version,
                isInFinal(arena, game) ? "in the final" : "on the ladder",
              )
            : `It has no version ${filters.version}, or no longer.`}
      </p>
      <Stale loaded={loaded} />
      <div class="row">
        <label>
          Version
          <select
            value={version?.number ?? ""}
            onChange={(event) =>
              goTo(
                links.bot(id, { ...filters, version: event.currentTarget.value, page: undefined }),
              )
            }
          >
            {bot.versions.map(({ number, state, submitted }) => (
              <option value={number}>{`${number}, ${state}, ${when(submitted)}`}</option>
            ))}
          </select>
        </label>
        {bot.mine && version && (
          <>
            <button onClick={() => run(open)}>Open in the editor</button>
            <a class="button" href={`api/bots/${id}/source${query({ version: version.number })}`}>
              Download
            </a>
            {takesBots(arena, game) && <button onClick={() => run(remove)}>Remove</button>}
          </>
        )}
      </div>
      <Alert problem={problem} />
      <RatingChart bot={bot} shown={version?.number} />
      {version && (
        <Games
          contest={game.contest?.name}
          bot={id}
          version={version.number}
          filters={filters}
          progress={progress}
        />
      )}
    </div>
  );
}

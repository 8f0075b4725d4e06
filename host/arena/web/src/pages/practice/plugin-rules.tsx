import { useEffect, useState } from "preact/hooks";
import { asProblem, fetchOk, type Problem } from "../../api";
import { Markdown } from "../../markdown";
import { Pending } from "../../parts";
import type { Game } from "../../types";

/** The rules that a contest's own game brings, and the way to its files. */
export function PluginRules({ game }: { game: Game }) {
  const contest = `contests/${encodeURIComponent(game.contest?.name ?? "")}`;
  const [loaded, setLoaded] = useState<{ text?: string; problem?: Problem }>({});
  useEffect(() => {
    fetchOk(`${contest}/rules.md`)
      .then(async (response) => setLoaded({ text: await response.text() }))
      .catch((thrown) => setLoaded({ problem: asProblem(thrown) }));
  }, [contest, game.sha256]);
  if (loaded.text === undefined) return <Pending loaded={loaded} />;
  return (
    <>
      <Markdown text={loaded.text} />
      <p class="soft small">
        To play on your own computer, <a href={`api/${contest}/game`}>download the game</a> and name
        that file after <code>--game</code>.
      </p>
    </>
  );
}

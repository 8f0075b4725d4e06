import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useApi } from "./api";
import { Account } from "./pages/account";
import { Bot, LadderGame } from "./pages/bot";
import { Ladder } from "./pages/ladder";
import { Practice } from "./pages/practice";
import { Pending } from "./parts";
import { useStored } from "./stored";
import "./style.css";
import type { Arena, Me } from "./types";

function useRoute(): string[] {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => addEventListener("hashchange", () => setHash(location.hash)), []);
  return hash.split("/").slice(1);
}

function App() {
  const [page = "practice", argument] = useRoute();
  const arena = useApi<Arena>("arena", 60_000);
  const me = useApi<Me>("session");
  const [gameName, setGame] = useStored("game", "sutda");
  // A moment without the server must not take the editor away.
  const [known, setKnown] = useState<Arena>();
  useEffect(() => arena.data && setKnown(arena.data), [arena.data]);
  if (!known) return <Pending loaded={arena} />;

  const game = known.games.find(({ name }) => name === gameName) ?? known.games[0];
  const shared = {
    arena: known,
    game,
    me: me.data ?? { name: null, bots: [] },
    onChange: me.reload,
  };
  const pages: Record<string, preact.ComponentChild> = {
    ladder: <Ladder {...shared} />,
    account: <Account {...shared} />,
    bot: <Bot key={argument} id={argument} onChange={me.reload} />,
    game: <LadderGame key={argument} id={argument} />,
  };
  const link = (to: string, text: string) => (
    <a href={`#/${to}`} aria-current={page === to ? "page" : undefined}>
      {text}
    </a>
  );
  return (
    <>
      <header>
        <img src="icon.svg" alt="" width="28" height="28" />
        <select
          aria-label="Game"
          value={game.name}
          onChange={(e) => setGame(e.currentTarget.value)}
        >
          {known.games.map(({ name, title }) => (
            <option value={name}>{title}</option>
          ))}
        </select>
        <nav>
          {link("practice", "Practice")}
          {link("ladder", "Ladder")}
          {link("account", shared.me.name ?? "Log in")}
        </nav>
      </header>
      <main>
        {Object.hasOwn(pages, page) ? pages[page] : <Practice key={game.name} {...shared} />}
      </main>
    </>
  );
}

render(<App />, document.body);

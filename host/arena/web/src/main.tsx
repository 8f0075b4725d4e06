import { type ComponentChild, render } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useApi } from "./api";
import { Account } from "./pages/account";
import { Bot } from "./pages/bot";
import { LadderGame } from "./pages/game";
import { Ladder } from "./pages/ladder";
import { Practice } from "./pages/practice";
import { gameNamed, type PageProps } from "./pages/shared";
import { Pending } from "./parts";
import { goTo, links, type Route, route } from "./route";
import { endedLogIn, sessionProblem, visitor, watchSession } from "./session";
import { inBrowser } from "./storage";
import "./style.css";
import type { Arena, Me } from "./types";
import { handWorkTo } from "./work/owners";

const hasGameInAddress = (page: string): page is "practice" | "ladder" =>
  page === "practice" || page === "ladder";

function pageFor({ page, argument = "", fields }: Route, props: PageProps): ComponentChild {
  const game = /^(\d+-\d+)(?:\.(\d+))?$/.exec(argument);
  if (hasGameInAddress(page) && [props.game.name, ""].includes(argument)) {
    const Page = page === "ladder" ? Ladder : Practice;
    return <Page key={props.game.name} {...props} />;
  }
  if (page === "account") return <Account {...props} />;
  if (page === "bot" && /^\d{1,15}$/.test(argument)) {
    return <Bot key={argument} id={Number(argument)} fields={fields} {...props} />;
  }
  if (page === "game" && game) {
    return <LadderGame key={argument} id={game[1]} seat={Number(game[2] ?? 0)} {...props} />;
  }
  return (
    <div class="page">
      <h1>There is no such page</h1>
      <p>
        The link may be cut off or mistyped.{" "}
        <a href={links.ladder(props.game.name)}>See the ladder.</a>
      </p>
    </div>
  );
}

function Site({ arena, me }: { arena: Arena; me: Me }) {
  const { page, argument } = route.value;
  // The first release stored the name as plain text.
  const [lastGame, setLastGame] = useState(
    inBrowser.get<string>("game") ?? inBrowser.getText("game"),
  );
  const inAddress = hasGameInAddress(page) ? gameNamed(arena, argument) : undefined;
  const game = inAddress ?? gameNamed(arena, lastGame) ?? arena.games[0];
  useLayoutEffect(() => {
    setLastGame(game.name);
    inBrowser.set("game", game.name);
    if (hasGameInAddress(page) && !argument) location.replace(links[page](game.name));
  }, [page, argument, game.name]);
  useEffect(() => {
    document.title = `${game.title} arena`;
  }, [game.title]);

  function choose(name: string) {
    if (page === "account") setLastGame(name);
    else goTo(page === "practice" ? links.practice(name) : links.ladder(name));
  }
  const link = (to: keyof typeof links, href: string, text: string) => (
    <a href={href} aria-current={page === to ? "page" : undefined}>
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
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {arena.games.map(({ name, title }) => (
            <option value={name}>{title}</option>
          ))}
        </select>
        <nav>
          {link("practice", links.practice(game.name), "Practice")}
          {link("ladder", links.ladder(game.name), "Ladder")}
          {link("account", links.account(), me.name ?? "Log in")}
        </nav>
      </header>
      {/* Nothing that one account has loaded or typed may stay on show for the next. */}
      <main key={me.id}>
        {endedLogIn.value !== undefined && (
          <p class="note" role="status">
            Your log-in as <bdi>{endedLogIn.value}</bdi> has ended. Your drafts come back when you{" "}
            <a href={links.account()}>log in again</a>.
          </p>
        )}
        {pageFor(route.value, { arena, game, me, onGame: setLastGame })}
      </main>
    </>
  );
}

function App() {
  const arena = useApi<Arena>("arena", 5000);
  const me = visitor.value;
  if (arena.data && me) return <Site arena={arena.data} me={me} />;
  return <Pending loaded={{ problem: arena.problem ?? sessionProblem.value }} />;
}

visitor.subscribe((me) => me && handWorkTo(me));
watchSession();
render(<App />, document.body);

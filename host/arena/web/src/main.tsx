import { type ComponentChild, render } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { query, useApi } from "./api";
import { Header } from "./header";
import { gameOf, isContestKey, keyOf, titleOf } from "./ladders";
import { Account } from "./pages/account";
import { Bot } from "./pages/bot";
import { Contests, NotJoined } from "./pages/contests";
import { LadderGame } from "./pages/game";
import { ByHand } from "./pages/hand";
import { Ladder } from "./pages/ladder";
import { Organise } from "./pages/organise";
import { Practice } from "./pages/practice";
import type { PageProps } from "./pages/shared";
import { Pending } from "./parts";
import { goTo, links, type Route, route } from "./route";
import { endedLogIn, sessionProblem, timesChanged, visitor, watchSession } from "./session";
import { inBrowser } from "./storage";
import "./style.css";
import type { Arena, Contest, Me } from "./types";
import { handWorkTo } from "./work/owners";

const LADDER_PAGES = { practice: Practice, ladder: Ladder, hand: ByHand };

const hasLadderInAddress = (page: string): page is keyof typeof LADDER_PAGES =>
  Object.hasOwn(LADDER_PAGES, page);

function pageFor({ page, argument = "", fields }: Route, props: PageProps): ComponentChild {
  const game = /^(\d+-\d+)(?:\.(\d+))?$/.exec(argument);
  const key = keyOf(props.game);
  if (hasLadderInAddress(page) && [key, ""].includes(argument)) {
    const Page = LADDER_PAGES[page];
    return <Page key={key} {...props} />;
  }
  if (hasLadderInAddress(page) && isContestKey(argument)) return <NotJoined {...props} />;
  if (page === "account") return <Account {...props} />;
  if (page === "contests") return <Contests code={fields.get("code") ?? undefined} {...props} />;
  if (page === "organise") return <Organise key={argument} name={argument} {...props} />;
  if (page === "bot" && /^\d{1,15}$/.test(argument)) {
    return <Bot key={argument} id={Number(argument)} fields={fields} {...props} />;
  }
  if (page === "game" && game) {
    return (
      <LadderGame
        key={argument}
        id={game[1]}
        seat={Number(game[2] ?? 0)}
        contest={fields.get("contest")}
        {...props}
      />
    );
  }
  return (
    <div class="page">
      <h1>There is no such page</h1>
      <p>
        The link may be cut off or mistyped. <a href={links.ladder(key)}>See the ladder.</a>
      </p>
    </div>
  );
}

function Site({ arena, me }: { arena: Arena; me: Me }) {
  const { page, argument } = route.value;
  // The account is in the path so that one account's list is never on show for the next.
  const path = `contests${query({ account: me.id ?? undefined })}`;
  const listed = useApi<{ contests: Contest[] }>(path, 5000, String(timesChanged.value));
  const contests = listed.data?.contests ?? [];
  // The first release stored the name as plain text.
  const [lastKey, setLastKey] = useState(
    inBrowser.get<string>("game") ?? inBrowser.getText("game"),
  );
  const inAddress = hasLadderInAddress(page) ? argument : undefined;
  const chosen = gameOf(arena, contests, inAddress) ?? gameOf(arena, contests, lastKey);
  const game = chosen ?? arena.games[0];
  const key = keyOf(game);
  const isWaiting = !listed.data && isContestKey(inAddress ?? lastKey);
  useLayoutEffect(() => {
    if (isWaiting) return;
    // A contest that is out of sight while logged out is still chosen after the next log-in.
    if (chosen) {
      setLastKey(key);
      inBrowser.set("game", key);
    }
    if (hasLadderInAddress(page) && !argument) location.replace(links[page](key));
  }, [page, argument, key, isWaiting, chosen === undefined]);
  useEffect(() => {
    document.title = `${titleOf(game)} arena`;
  }, [titleOf(game)]);

  function choose(other: string) {
    if (page === "account") setLastKey(other);
    else goTo(hasLadderInAddress(page) ? links[page](other) : links.ladder(other));
  }
  const props = { arena, contests, game, me, onLadder: setLastKey };
  return (
    <>
      <Header {...props} page={page} onChoose={choose} />
      {/* Nothing that one account has loaded or typed may stay on show for the next. */}
      <main key={me.id}>
        {endedLogIn.value !== undefined && (
          <p class="note" role="status">
            Your log-in as <bdi>{endedLogIn.value}</bdi> has ended. Your drafts come back when you{" "}
            <a href={links.account()}>log in again</a>.
          </p>
        )}
        {isWaiting ? <Pending loaded={listed} /> : pageFor(route.value, props)}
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

// Sutda by hand, which is the quickest way to learn its rules.
import { useEffect, useRef, useState } from "preact/hooks";
import { keyOf, keyOfBot } from "../ladders";
import { Alert } from "../parts";
import { links } from "../route";
import { handExplained, handName } from "../viewer/cards";
import { Side, VERBS } from "../viewer/sutda";
import { Viewer } from "../viewer/viewer";
import type { Choice, HandGame, HandView, SeenRound } from "../work/hand";
import { benchFor } from "../work/owners";
import { BuiltInOptions } from "./built-in-options";
import { Rules } from "./practice/rules";
import type { PageProps } from "./shared";

const OWN_VERBS = { raise: "raise", call: "call", die: "die for" };
const ROUNDS = [5, 10, 20, 50];
/** In the opponents' menu, the bot of the practice page. */
const DRAFT = "draft";

function Moves({ choice, hand }: { choice: Choice; hand: HandGame }) {
  const { call, raise } = choice;
  const [money, setMoney] = useState(String(raise?.[0] ?? ""));
  const isBusy = hand.isBusy.value;
  function submit(event: Event) {
    event.preventDefault();
    hand.move("raise", Number(money));
  }
  return (
    <form class="row" onSubmit={submit}>
      {raise && (
        <>
          <label>
            Coins, {raise[0]} to {raise[1]}
            <input
              type="number"
              required
              min={raise[0]}
              max={raise[1]}
              value={money}
              onInput={(event) => setMoney(event.currentTarget.value)}
            />
          </label>
          <button aria-disabled={isBusy}>Raise</button>
        </>
      )}
      {call !== null && (
        <button type="button" aria-disabled={isBusy} onClick={() => hand.move("call")}>
          Call {call}
        </button>
      )}
      <button type="button" aria-disabled={isBusy} onClick={() => hand.move("die")}>
        Die for 1
      </button>
    </form>
  );
}

function story(
  { turns, winner, my_cards, op_card, op_hidden_card }: SeenRound,
  opponent: string,
): string {
  const said = turns.map(({ seat, action, money }) =>
    seat === 0 ? `You ${OWN_VERBS[action]} ${money}.` : `${opponent} ${VERBS[action]} ${money}.`,
  );
  if (winner === null) return said.join(" ") || "You open.";
  if (op_hidden_card !== null) {
    const hands = [handName(my_cards), handName([op_card, op_hidden_card])];
    const tie = hands[0] === hands[1] ? ", by its higher card" : "";
    said.push(`${hands[winner]} beats ${hands[1 - winner]}${tie}.`);
  }
  return [...said, winner === 0 ? "You take the pot." : `${opponent} takes the pot.`].join(" ");
}

function Help({ round, wins }: { round: SeenRound; wins: number }) {
  return (
    <ul class="soft">
      <li>You hold {handExplained(round.my_cards)}.</li>
      <li>
        Each of you sees the other's left card. Their right one is any of 17 cards, and against{" "}
        {wins} of those you have the better hand.
      </li>
      <li>
        A raise bets more than the last bet. A call matches it, and the better hand takes the pot.
        To die is to fold: you pay 1, and they take the pot.
      </li>
      <li>Each number is in the deck twice. A small #11 to #20 marks the second copy.</li>
    </ul>
  );
}

function Round({ view, round, hand }: { view: HandView; round: SeenRound; hand: HandGame }) {
  const { turns, winner, money } = round;
  const choice = winner === null ? view.choice : null;
  const theirs = [round.op_card, round.op_hidden_card].filter((card) => card !== null);
  const controls = useRef<HTMLDivElement>(null);
  // The button that was pressed has gone, and the keyboard would be left at the top of the page.
  useEffect(() => controls.current?.querySelector<HTMLElement>("input, button")?.focus(), [round]);
  return (
    <section class="stack" aria-label="Table">
      <h2>
        Round {hand.shown + 1} of {view.settings.rounds}
      </h2>
      <div class="felt">
        <Side
          name={view.opponent}
          seat={1}
          money={money[1]}
          cards={theirs}
          turns={turns}
          isWinner={winner === 1}
        />
        <div class="pot">
          <span>Pot</span> <b>{turns.reduce((pot, turn) => pot + turn.money, 0)}</b>
        </div>
        <Side
          name="You"
          seat={0}
          money={money[0]}
          cards={round.my_cards}
          turns={turns}
          isWinner={winner === 0}
        />
      </div>
      <p role="status">{story(round, view.opponent)}</p>
      <div ref={controls}>
        {choice ? (
          <Moves key={choice.number} choice={choice} hand={hand} />
        ) : (
          <button class="primary" onClick={() => hand.showNext()}>
            {hand.shown + 1 < view.rounds.length ? "Next round" : "See the result"}
          </button>
        )}
      </div>
      {choice && <Help round={round} wins={choice.wins} />}
    </section>
  );
}

function Game({ view, hand }: { view: HandView; hand: HandGame }) {
  const round = view.rounds.at(hand.shown);
  if (round && (round.winner !== null || view.choice))
    return <Round view={view} round={round} hand={hand} />;
  return view.record && <Viewer key={view.id} record={view.record} round={view.rounds.length} />;
}

export function ByHand({ game, me }: PageProps) {
  const bench = benchFor(game);
  const { hand } = bench;
  const [against, setAgainst] = useState(game.sparring_partners[0]);
  const [rounds, setRounds] = useState(10);
  useEffect(() => void hand.resume(), [hand]);
  if (game.name !== "sutda") {
    return (
      <div class="page">
        <h1>Only Sutda can be played by hand</h1>
        <p>
          <a href={links.hand("sutda")}>Play Sutda.</a>
        </p>
      </div>
    );
  }
  const view = hand.view.value;
  function deal() {
    if (view?.choice && view.choice.number > 0 && !confirm("Leave this game, and start another?"))
      return;
    const fields = { contest: game.contest?.name, rounds };
    if (against === DRAFT) hand.start(fields, bench.source);
    else hand.start({ ...fields, against });
  }
  const myBots = me.bots.filter((bot) => keyOfBot(bot) === keyOf(game) && bot.state === "active");
  return (
    <div class="alone stack">
      <div class="row">
        <h1>Play Sutda by hand</h1>
        <Rules game={game} />
      </div>
      <div class="row setup">
        <label>
          Opponent
          <select value={against} onChange={(event) => setAgainst(event.currentTarget.value)}>
            <BuiltInOptions game={game} />
            <optgroup label="Your own">
              <option value={DRAFT}>the bot on the practice page</option>
              {myBots.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </optgroup>
          </select>
        </label>
        <label>
          Rounds
          <select value={rounds} onChange={(event) => setRounds(Number(event.currentTarget.value))}>
            {ROUNDS.map((count) => (
              <option value={count}>{count}</option>
            ))}
          </select>
        </label>
        <button
          class={view?.choice ? "" : "primary"}
          aria-disabled={hand.isBusy.value}
          onClick={deal}
        >
          New game
        </button>
        {view?.choice && view.rounds.length === hand.shown + 1 && (
          <button onClick={() => confirm("Give the game up?") && hand.move("give-up")}>
            Give up
          </button>
        )}
      </div>
      <div class={hand.isBusy.value ? "progress busy" : "progress"} />
      <Alert problem={hand.problem.value} />
      {view ? (
        <Game view={view} hand={hand} />
      ) : (
        <div class="empty">
          <h2>Two cards each, and one of theirs is hidden</h2>
          <p>
            Raise to bet, call to compare hands, or die to give the round up for one coin. Every
            move pays its whole amount into the pot. More money at the end wins.
          </p>
        </div>
      )}
    </div>
  );
}

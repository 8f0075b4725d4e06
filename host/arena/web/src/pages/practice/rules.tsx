import { interfaceOf } from "../../ladders";
import { Dialog, Table } from "../../parts";
import type { Game } from "../../types";
import { Card, handName } from "../../viewer/cards";
import { isCompiled, type Language } from "../../work/languages";
import { Hooks, PythonHooks, SdkFiles } from "./hooks";
import { PluginRules } from "./plugin-rules";

const HANDS: [number[], string][] = [
  [[3, 8], "The best hand. Only first copies count: 13 and 18 do not."],
  [[1, 8], "Second best."],
  [[1, 3], "Third best."],
  [[10, 20], "A pair. Pairs go from 10 down to 1."],
  [[4, 5], "Otherwise, the last digit of the sum, from 9 down to 0."],
  [[2, 18], "Equal kkeut goes to the highest face, and then to the highest card number."],
];

const Sutda = () => (
  <>
    <p>
      The deck is 1 to 20, where 11 to 20 are second copies of 1 to 10. Each round you get two cards
      and see the opponent's first. The opener alternates. The game ends after its last round or
      when someone has nothing, and more money wins.
    </p>
    <h3>Hands, strongest first</h3>
    <ul class="hands">
      {HANDS.map(([cards, text]) => (
        <li>
          <span class="cards">
            {cards.map((card) => (
              <Card card={card} />
            ))}
          </span>
          <span>
            <b>{handName(cards)}.</b> {text}
          </span>
        </li>
      ))}
    </ul>
    <h3>Moves</h3>
    <p>
      A move is an <code>action</code> and an amount of <code>money</code>, and pays all of that
      amount. The standing bet is the opponent's last one. A move that is illegal, or more than you
      hold, forfeits a bot's game.
    </p>
    <Table label="Moves" head={["Action", "Money", "Then"]}>
      <tr>
        <th scope="row">raise</th>
        <td class="prose">above the standing bet</td>
        <td class="prose">the opponent moves</td>
      </tr>
      <tr>
        <th scope="row">call</th>
        <td class="prose">the standing bet; not when opening</td>
        <td class="prose">the better hand wins</td>
      </tr>
      <tr>
        <th scope="row">die</th>
        <td class="prose">1</td>
        <td class="prose">the opponent wins</td>
      </tr>
    </Table>
    <p>
      Under <b>classic</b> rules a raise that the opponent cannot pay forces it to die. Under{" "}
      <b>table-stakes</b> it is cut down to what the opponent holds.
    </p>
  </>
);

const Numfield = () => (
  <>
    <p>
      Each turn every living player bets from 0 to <code>maxPlayableNumber</code>. The pot is the
      bets, the carry-over and <code>stepBonus</code>. A positive bet holds one share for each
      positive bet that is not above it, its own included. The pot is paid by shares, rounded down,
      and the rest carries over.
    </p>
    <p>
      Bets of 0, 2, 2 and 5 with a carry-over of 3 make a pot of 13. The shares are 0, 2, 2 and 3,
      the payouts 0, 3, 3 and 5, and 2 carries over. A score of 0 or less is dead, and the highest
      score wins.
    </p>
  </>
);

const Combo = () => (
  <>
    <p>
      Each turn, find the best word of nine letters before your fuel runs out. The highest total
      wins.
    </p>
    <p>
      On the <b>classic</b> table a to c are worth 1, d to o 2, and p to z 3. Starting with one of
      aeiou adds 6, and ending with one of pqrwz adds 3. Each ma, or and ed doubles that, and each
      nom, omg, lol and afk triples it. The word codingame adds 500. A <b>hidden</b> table has the
      same shape but is drawn anew each turn, so only <code>score</code> can tell you about it.
    </p>
  </>
);

const TEXTS: Record<string, () => preact.ComponentChild> = {
  sutda: Sutda,
  numfield: Numfield,
  combo: Combo,
};

function HooksIn({ game, language }: { game: string; language: Language }) {
  if (isCompiled(language)) return <SdkFiles game={game} language={language} />;
  return language === "py" ? <PythonHooks game={game} /> : <Hooks game={game} />;
}

/** With a language, it describes the hooks too. */
export function Rules({ game, language }: { game: Game; language?: Language }) {
  const Text = TEXTS[game.name];
  return (
    <Dialog button="Rules" title={`Rules of ${game.title}`}>
      {() => (
        <>
          {game.sha256 ? <PluginRules game={game} /> : <Text />}
          {language && <HooksIn game={interfaceOf(game)} language={language} />}
        </>
      )}
    </Dialog>
  );
}

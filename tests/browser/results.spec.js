// What the practice page shows is what was played.
import { expect } from "@playwright/test";
import {
  button,
  CALLER,
  code,
  counter,
  fixSeed,
  logIn,
  link,
  ODDS,
  paste,
  post,
  test,
  toEnd,
} from "./fixtures.js";

const QUITTER = "function onTurnStart() { return sutda.die(); }";
const headline = (page) => page.getByRole("heading", { name: /^Won / });
const log = (page) => page.locator(".log .text");

async function start(page, text) {
  if (text) await paste(page, text);
  const answer = page.waitForResponse(/api\/practice\/game/);
  await button(page, "Start").click();
  await answer;
  await expect(page.getByRole("region", { name: "Practice" })).toHaveAttribute(
    "aria-busy",
    "false",
  );
}

async function withRival(page, text) {
  await logIn(page, "alice", "Register");
  const rival = await post(page, "rival", text);
  await link(page, "Practice").click();
  await page.getByLabel("Opponent").selectOption(String(rival));
}

test.describe("on a ladder with settings of its own", () => {
  test.use({ serveFlags: ["--set", "rounds=40"] });

  test("a report names what was played, counts draws, and goes when the next match fails", async ({
    page,
  }) => {
    await withRival(page, QUITTER);
    await paste(page, QUITTER);
    await button(page, "Play 150 games").click();
    await expect(headline(page)).toHaveText("Won 0% of 150 games, and drew 100%");
    const caption = page.getByText(/against alice\/rival v1/);
    await expect(page.locator(".matchup")).toHaveText(
      /^mine.js as of .*rival v1, with money: 100, rounds: 40, rules: table-stakes\. $/,
    );

    await page.getByLabel("Opponent").selectOption("level2");
    await paste(page, "function (");
    await expect(page.locator(".matchup")).toContainText(/rival v1.*Your bot has changed since/);
    await button(page, "Play 150 games").click();
    await expect(page.getByRole("alert")).toContainText("SyntaxError");
    await expect(headline(page).or(caption)).toHaveCount(0);
  });
});

test("a match that runs out of time says so", async ({ page }) => {
  await paste(page, "function onTurnStart(d) { while (fuelLeft() > 1e7); return sutda.call(d); }");
  await button(page, "Play 150 games").click();
  await expect(page.getByText(/cut this match short, after \d+ of 150 games/)).toBeVisible({
    timeout: 90_000,
  });
});

test("the counters add up for one bot and table, and start afresh for another", async ({
  page,
}) => {
  await start(page, CALLER);
  await start(page);
  await expect(counter(page, "GAME")).toHaveText("2");
  await start(page, ODDS);
  await expect(counter(page, "GAME")).toHaveText("1");
  await page.getByLabel("Opponent").selectOption("level2");
  await start(page);
  await expect(counter(page, "GAME")).toHaveText("1");
  await button(page, "Clear the counters").click();
  await expect(counter(page, "GAME")).toHaveText("0");
});

test("a round of a report is the same after the opponent and the code have changed", async ({
  page,
}) => {
  await withRival(page, CALLER);
  await button(page, "Play 150 games").click();
  const watch = async () => {
    const answer = page.waitForResponse(/api\/practice\/game/);
    await page
      .getByRole("button", { name: /^Watch round/ })
      .first()
      .click();
    return (await (await answer).json()).record;
  };
  const before = await watch();
  await post(page, "rival", QUITTER);
  await paste(page, ODDS);
  await page.reload();
  expect(await watch()).toEqual(before);
});

test("a forfeit ends with all the coins on one side and no pot", async ({ page }) => {
  const faults = [
    "function onTurnStart(d) { if (d.pot > 0) throw 1; return sutda.call(d); }",
    `${CALLER} function onRoundEnd() { throw 1; }`,
    `${CALLER} function onGameStart() { throw 1; }`,
  ];
  for (const text of faults) {
    await start(page, text);
    await toEnd(page);
    await expect(page.locator(".money")).toHaveText(["200", "0"]);
    await expect(page.locator(".pot")).toHaveText("Forfeited by mine");
  }
});

test("log lines come with their step, and a card that was never shown is marked", async ({
  page,
}) => {
  await fixSeed(page, 7);
  await start(
    page,
    `let round;
     function onRoundStart(data) { round = data.round; print("deal"); }
     function onTurnStart(data) { print("move"); return round === 1 ? sutda.die() : sutda.call(data); }
     function onRoundEnd() { print("paid"); }
     function onGameEnd() { print("over"); }`,
  );
  await toEnd(page);
  await expect(log(page).first()).toHaveText("over");
  await page.getByLabel("Position").press("Home");
  const unseen = page.getByRole("img", { name: /never shown/ });
  // Round 1: the deal, our die, the payout. Round 2: the deal, their raise, our call, the payout.
  const steps = [
    [1, 0],
    [2, 0],
    [3, 1],
    [4, 0],
    [4, 0],
    [5, 0],
    [6, 0],
  ];
  for (const [lines, marked] of steps) {
    await button(page, "Step forward").click();
    await expect(log(page)).toHaveCount(lines);
    await expect(unseen).toHaveCount(marked);
  }
});

test("Show line finds the hook at fault, however it is written, until the code changes", async ({
  page,
}) => {
  const cases = [
    [
      "sutda",
      "js",
      2,
      "// onTurnStart(data) moves\n/** It moves. */ export function onTurnStart() {}",
    ],
    ["sutda", "js", 3, "let a;\nexport default {\n  onTurnStart() {},\n};"],
    [
      "sutda",
      "ts",
      4,
      "const onTurnStart = (data: any) =>\n  data.pot +\n  data.pot +\n  data.no.such +\n  1;",
    ],
    [
      "numfield",
      "js",
      5,
      "function initial_turn() {\n  const turn = 1;\n  return turn;\n}\nexports.turn = () => -1;",
    ],
  ];
  for (const [game, language, line, text] of cases) {
    await page.goto(`#/practice/${game}`);
    await expect(page.getByLabel("Game", { exact: true })).toHaveValue(game);
    await page.getByLabel("Language").selectOption(language);
    await start(page, text);
    await button(page, `Show line ${line}`).click();
    await expect(page.locator(".cm-activeLine")).toHaveText(text.split("\n")[line - 1]);
  }
  await code(page).press("Enter");
  await expect(page.getByRole("button", { name: /^Show line/ })).toHaveCount(0);
});

import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  button,
  counter,
  fixSeed,
  ODDS,
  paste,
  registerAndSubmit,
  repo,
  run,
  test,
  toEnd,
} from "./fixtures.js";

const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";
const chatty = (text) =>
  `function onTurnStart(data) {\n  print(${JSON.stringify(text)});\n  return sutda.call(data);\n}`;

test("paste a bot, beat level1 and step through the replay", async ({ page }) => {
  await paste(page, `${ODDS}\nfunction onRoundStart(data) { print("round " + data.round); }`);
  await page.reload();
  await fixSeed(page, 7);
  await button(page, "Start").click();
  await expect(page.getByRole("heading", { name: /^mine wins, 200 to 0/ })).toBeVisible();
  await expect(counter(page, "ROUND")).not.toHaveText("0");
  await button(page, "Pause").click();
  await page.getByLabel("Position").press("Home");

  await button(page, "Step forward").click();
  await expect(page.locator(".felt").getByRole("img")).toHaveCount(4);
  await expect(page.locator(".felt").getByRole("img", { name: "a hidden card" })).toHaveCount(1);
  await button(page, "Step forward").click();
  await expect(page.locator(".felt")).toContainText("raises 1");
  await expect(page.locator(".money")).toHaveText(["100", "99"]);
  await expect(page.locator("[data-counter]")).toHaveText(["1", "1", "1", "1", "0", "0"]);
  for (let step = 0; step < 3; step++) await button(page, "Step forward").click();
  await expect(page.locator(".log .text")).toHaveText(["round 2", "round 1"]);
  await toEnd(page);
  await expect(page.locator(".money")).toHaveText(["0", "200"]);
});

test("a syntax error points at its line", async ({ page }) => {
  await paste(page, "// one\nfunction onTurnStart(data) {\n  return 1 +;\n}");
  await button(page, "Start").click();
  await expect(page.getByRole("alert")).toContainText("mine.js:3: SyntaxError");
  await button(page, "Show line 3").click();
  await expect(page.locator(".cm-activeLine")).toHaveText("  return 1 +;");
});

test("a forfeit points at its round and its line, in TypeScript too", async ({ page }) => {
  await page.getByLabel("Language").selectOption("ts");
  const code =
    "let round: number;\nconst onRoundStart = (d: RoundStart) => (round = d.round);\n\nfunction onTurnStart(data: TurnStart) {\n  if (round === 7) throw new Error('unlucky');\n  return sutda.call(data);\n}";
  await paste(page, code);
  await button(page, "Start").click();
  await expect(page.getByRole("alert")).toContainText("mine forfeits in round 7, onTurnStart");
  await button(page, "Go to round 7").click();
  await expect(counter(page, "ROUND")).toHaveText("7");
  await button(page, "Show line 5").click();
  await expect(page.locator(".cm-activeLine")).toContainText("unlucky");

  await paste(
    page,
    code.replace("throw new Error('unlucky')", "return { action: 'raise', money: 500 }"),
  );
  await button(page, "Start").click();
  await expect(page.getByRole("alert")).toContainText("raised with 500 but holds");
  await expect(button(page, "Show line 4")).toBeVisible();
  await expect(counter(page, "LOSE")).toHaveText("1");
});

test("150 games give a win rate and leaks that can be watched", async ({ page }) => {
  await button(page, "Play 150 games").click();
  await expect(page.getByRole("heading", { name: /Won \d+% of 150 games/ })).toBeVisible();
  await expect(page.getByText(/95% interval: \d+% to \d+%/)).toBeVisible();
  const leak = page.locator(".leaks li").first();
  await expect(leak).toContainText("free-fold");
  const round = (await leak.getByRole("button").innerText()).match(/\d+/)[0];
  await leak.getByRole("button").click();
  await expect(counter(page, "ROUND")).toHaveText(round);
  await expect(page.locator(".side").last()).toContainText("dies for 1");
});

test("two accounts meet on the ladder, and neither reads the other's code or log", async ({
  page,
  browser,
  baseURL,
}) => {
  await registerAndSubmit(page, "alice", "quiet", chatty("alice's secret"));
  const other = await (await browser.newContext()).newPage();
  await other.goto(baseURL);
  await registerAndSubmit(other, MARKUP, `<i>${MARKUP}`, chatty(MARKUP));

  await page.getByRole("link", { name: "Ladder", exact: true }).click();
  await expect(page.getByText("All games are played.")).toBeVisible();
  await page.getByRole("link", { name: `<i>${MARKUP}` }).click();
  await expect(page.getByRole("heading", { name: "Against each opponent" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Download" })).toHaveCount(0);
  const source = `api/bots/${page.url().split("/").pop()}/source`;
  const status = (who) =>
    who.evaluate((path) => fetch(path).then((response) => response.status), source);
  expect([await status(page), await status(other)]).toEqual([403, 200]);

  await page.getByRole("link", { name: "Watch" }).first().click();
  await other.goto(page.url());
  for (const [who, own, foreign] of [
    [page, "alice's secret", MARKUP],
    [other, MARKUP, "alice's secret"],
  ]) {
    await toEnd(who);
    await expect(who.locator(".log .text").first()).toHaveText(own);
    await expect(who.locator(".log .text", { hasText: foreign })).toHaveCount(0);
    await expect(who.locator("main img, main i")).toHaveCount(0);
  }

  await other.getByRole("link", { name: "Practice", exact: true }).click();
  await other.getByLabel("Opponent").selectOption({ label: "alice/quiet" });
  await button(other, "Start").click();
  await toEnd(other);
  await expect(other.locator(".felt")).toContainText("alice/quiet");
  await expect(other.locator(".log")).not.toContainText("secret");
});

test("an uploaded component plays, and the other games have views of their own", async ({
  page,
}) => {
  await page.getByLabel("Upload").setInputFiles(`${repo}/bots/sutda/built-in/solver.wasm`);
  await button(page, "Start").click();
  await expect(page.locator(".felt")).toContainText("solver");
  for (const [game, table] of [
    ["Numfield", "Bets and scores"],
    ["Combo", "Words and points"],
  ]) {
    await page.getByLabel("Game", { exact: true }).selectOption({ label: game });
    await button(page, "Start").click();
    await toEnd(page);
    await expect(page.getByRole("group", { name: table })).toContainText("mine");
    await expect(page.getByRole("alert")).toHaveCount(0);
    await page.screenshot({ path: test.info().outputPath(`${game}.png`) });
  }
});

test.describe("with a small CPU budget", () => {
  test.use({ serveFlags: ["--cpu-budget=0.5"] });

  test("a withdrawn bot is listed with the reason", async ({ page }) => {
    const slow = "function onTurnStart(d) { while (fuelLeft() > 5e7); return sutda.call(d); }";
    await registerAndSubmit(page, "alice", "slow", slow);
    await page.request.post("api/bots?name=quick", { data: chatty("hello") });
    await page.getByRole("link", { name: "alice" }).click();
    await expect(page.getByRole("row", { name: "slow" })).toContainText("withdrawn");
    await page.getByRole("link", { name: "Ladder", exact: true }).click();
    await expect(page.getByRole("listitem")).toContainText("slow by alice was withdrawn for using");
    await page.screenshot({ path: test.info().outputPath("withdrawn.png") });
    await page.getByRole("link", { name: "slow" }).click();
    await expect(page.getByText(/It was withdrawn for using .* of CPU time/)).toBeVisible();
  });
});

test("a replay written as one file needs no server", async ({ page }) => {
  const [bot, record, html] = ["bot.js", "game.json", "game.html"].map((name) =>
    test.info().outputPath(name),
  );
  writeFileSync(bot, chatty(`</script>${MARKUP}<!--`));
  run("play", bot, "--replay", record);
  run("replay", record, "--html", html);
  await page.goto(`file://${html}`);
  await toEnd(page);
  await expect(page.locator(".log .text").first()).toHaveText(`</script>${MARKUP}<!--`);
});

test("it works from the keyboard alone", async ({ page }) => {
  const tabTo = async (target) => {
    for (
      let presses = 0;
      presses < 40 && !(await target.evaluate((node) => node.matches(":focus")));
      presses++
    ) {
      await page.keyboard.press("Escape");
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  };
  await tabTo(button(page, "Rules"));
  await expect(page.getByRole("dialog")).toContainText("3-8 gwang-ttaeng");
  await tabTo(button(page, "Start"));
  await tabTo(button(page, "Step forward"));
  await expect(button(page, "Play")).toBeVisible();
  await expect(counter(page, "ROUND")).not.toHaveText("0");
});

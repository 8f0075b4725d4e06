// The ladder, a bot's page, and links to them.
import { expect } from "@playwright/test";
import { button, CALLER, link, logIn, ODDS, post, settled, test } from "./fixtures.js";

const games = (page) => page.getByRole("group", { name: "Games" }).locator("tbody tr");
const gameMenu = (page) => page.getByLabel("Game", { exact: true });

test("each version shows its own rating, and any lost game can be found", async ({ page }) => {
  await logIn(page, "alice", "Register");
  await post(page, "odds", ODDS);
  const mine = await post(page, "mine", CALLER);
  const first = (await settled(page)).players.find(({ id }) => id === mine);
  await post(page, "quitter", "function onTurnStart() { return sutda.die(); }");
  const last = (await settled(page)).players.find(({ id }) => id === mine);
  expect(last.games).toBeGreaterThan(first.games);
  await post(page, "mine", `${ODDS} function onGameEnd() { throw 1; }`);
  await settled(page);

  await page.goto(`#/bot/${mine}`);
  await expect(page.getByText(/Version 2 has rank/)).toBeVisible();
  await expect(games(page).first()).toContainText(
    /(won|lost|drew) \d+ to \d+, which stands despite/,
  );
  await page.getByRole("link", { name: /^Version 1: .* Elo/ }).click();
  await expect(
    page.getByText(new RegExp(`version 1 had rank ${last.rank}, .* after ${last.games} games`)),
  ).toBeVisible();

  const { opponents } = await (
    await page.request.get(`api/bots/${mine}/opponents?version=1`)
  ).json();
  const { name, losses } = opponents[0];
  expect([name, losses > 30]).toEqual(["odds", true]);
  await page
    .getByRole("row", { name: "alice/odds" })
    .getByRole("link", { name: `${losses}`, exact: true })
    .click();
  await expect(page.getByText(`${losses} games, newest first. Page 1 of 2.`)).toBeVisible();
  await link(page, "Older").click();
  await expect(games(page)).toHaveText(Array(losses - 30).fill(/alice\/oddslost/));
  await link(page, "Watch").last().click();
  await expect(page.getByRole("heading", { name: /^alice\/odds wins/ })).toBeVisible();
  await page.goBack();
  await page.reload();
  await expect(games(page)).toHaveCount(losses - 30);
  await page.getByLabel("Result").selectOption("faulted");
  await expect(page.getByRole("status")).toHaveText("0 games");
});

test("a link opens the same game for a visitor who last chose another", async ({
  page,
  browser,
}) => {
  await logIn(page, "alice", "Register");
  for (const name of ["a", "b"])
    await post(page, name, "const turn = () => 1, initial_turn = turn;", "numfield");
  await settled(page, "numfield");
  await link(page, "Ladder").click();
  await gameMenu(page).selectOption("numfield");
  const visitor = await (await browser.newContext()).newPage();
  const follow = async (landmark) => {
    await expect(landmark(page)).toBeVisible();
    await visitor.goto("#/practice/combo");
    await expect(gameMenu(visitor)).toHaveValue("combo");
    await visitor.goto(page.url());
    await expect(landmark(visitor)).toBeVisible();
    await expect(gameMenu(visitor)).toHaveValue("numfield");
  };
  await follow((who) => who.getByRole("heading", { name: "Numfield ladder" }));
  await link(page, "a").click();
  await follow((who) => who.getByRole("heading", { name: "a", exact: true }));
  await link(page, "Watch").first().click();
  await follow((who) => who.getByRole("group", { name: "Bets and scores" }));

  await page.goto("#/ladder");
  await expect(page).toHaveURL(/#\/ladder\/numfield$/);
  for (const address of ["bot/abc", "game/abc", "ladder/chess", "nowhere"]) {
    await page.goto(`#/${address}`);
    await page.reload();
    await expect(page.getByRole("heading", { name: "There is no such page" })).toBeVisible();
  }
});

test.describe("in Seoul", () => {
  test.use({ timezoneId: "Asia/Seoul" });

  test("the deadline shows with its zone wherever one submits, and then the winner", async ({
    page,
    admin,
  }) => {
    const deadline = page.getByText(/Submissions close on 1 Mar 2099, 18:00 Korean Standard Time/);
    admin("deadline", "2099-03-01T09:00:00Z");
    await expect(deadline).toBeVisible();
    await logIn(page, "alice", "Register");
    await expect(deadline).toBeVisible();
    await post(page, "caller", CALLER);
    await post(page, "odds", ODDS);
    await link(page, "Practice").click();
    await expect(button(page, "Submit to the ladder")).toBeVisible();
    await expect(deadline).toBeVisible();

    admin("deadline", "now");
    await expect(page.getByText(/Submissions closed on/)).toBeVisible();
    await expect(button(page, "Submit to the ladder")).toHaveCount(0);
    await link(page, "See the final.").click();
    await expect(page.getByText("The winner is odds by alice.")).toBeVisible();
  });
});

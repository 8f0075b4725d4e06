// Contests, from the organiser's page and from entrants'.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  button,
  CALLER,
  code,
  link,
  logIn,
  newcomer,
  ODDS,
  PASSWORD,
  paste,
  test,
} from "./fixtures.js";

const QUITTER = "function onTurnStart() { return sutda.die(); }";
const SPRING = `title = "Spring <b>cup</b>"
description = "Bring a bot.\\n<img src=x onerror=alert(1)>"
deadline = 2098-03-01T18:00:00+09:00
join = "code"
marks = ["level1"]
final-games = 10
[settings]
rounds = 15
`;
const AUTUMN = `title = "Autumn league"
marks = ["level2"]
[settings]
rounds = 7
rules = "classic"
`;

const rows = (page, table) => page.getByRole("group", { name: table }).locator("tbody tr");
const menu = (page) => page.getByLabel("Game", { exact: true });

async function asOrganiser(page, admin) {
  await logIn(page, "olga", "Register");
  admin("add-organiser", "olga");
  page.on("dialog", (dialog) => dialog.accept());
}

async function makeContest(page, name, file) {
  await link(page, "Organise").click();
  await page.getByLabel("Its name in addresses").fill(name);
  if (file) await page.getByLabel("contest.toml").fill(file);
  await button(page, "Make the contest").click();
}

async function enter(page, text) {
  await link(page, "Practice").click();
  await paste(page, text);
  await page.getByLabel("Bot's name").fill("mine");
  await button(page, "Submit to the contest").click();
  await expect(page.getByText("Version 1 is on the ladder.")).toBeVisible();
}

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), link(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

test("two contests of one game run side by side, one to a frozen final after an extension", async ({
  page,
  admin,
}) => {
  await asOrganiser(page, admin);
  await makeContest(page, "autumn", AUTUMN);
  await expect(page.getByText("It is open to all")).toBeVisible();
  await makeContest(page, "spring", `rounds = 3\n${SPRING}`);
  await expect(page.getByRole("alert")).toContainText(/line 1: .* Move rounds under \[settings\]/);
  await page.reload();
  await expect(page.getByLabel("contest.toml")).toHaveValue(`rounds = 3\n${SPRING}`);
  await makeContest(page, "spring", SPRING);
  const joinCode = await page.locator(".join-code").textContent();
  const invitation = await page.getByText(/#\/contests\?code=/).textContent();

  // Alice types the code, and enters another bot of the same name in each contest.
  const alice = await newcomer(page, "alice");
  await link(alice, "Contests").click();
  await alice.getByLabel("Join code").fill(joinCode.toLowerCase());
  await button(alice, "Join").click();
  await expect(alice.getByRole("heading", { name: "Spring <b>cup</b>: ladder" })).toBeVisible();
  await expect(alice.getByText("<img src=x onerror=alert(1)>")).toBeVisible();
  expect(await downloaded(alice, "Download contest.toml")).toBe(SPRING);
  await enter(alice, QUITTER);
  await button(alice, "Start").click();
  await expect(alice.getByText(/rounds: 15, rules: table-stakes, terms: equal-work/)).toBeVisible();
  await menu(alice).selectOption({ label: "Autumn league" });
  await expect(code(alice)).not.toContainText(QUITTER);
  await enter(alice, ODDS);
  await button(alice, "Start").click();
  await expect(alice.getByText(/rounds: 7, rules: classic, terms/)).toBeVisible();

  // A contest is still chosen after logging out and in.
  await menu(alice).selectOption("@spring");
  await link(alice, "alice").click();
  await button(alice, "Log out").click();
  await logIn(alice, "alice");
  await link(alice, "Practice").click();
  await expect(code(alice)).toContainText(QUITTER);

  // Bob follows the invitation before he has an account.
  const bob = await (await page.context().browser().newContext()).newPage();
  await bob.goto(invitation);
  await bob.getByLabel("Name", { exact: true }).fill("bob");
  await bob.getByLabel("Password").fill(PASSWORD);
  await button(bob, "Register").click();
  await button(bob, "Join").click();
  await expect(rows(bob, "Ladder")).toHaveText([/level1 fixed mark0/, /^1mine v1 by alice−/]);

  await expect(rows(page, "Entrants")).toHaveText([/^alice.*mine v1/, /^bob.*none/]);
  await page.getByLabel("Account").fill("bob");
  await page.getByLabel("Its own deadline").fill("2099-01-01T12:00");
  await button(page, "Extend").click();
  await expect(rows(page, "Entrants").last()).toContainText("1 Jan 2099, 12:00");
  await button(page, "Close now").click();
  await menu(alice).selectOption("@spring");
  await expect(alice.getByText(/Submissions closed on/)).toBeVisible();
  await expect(button(alice, "Submit to the contest")).toHaveCount(0);
  await expect(bob.getByText(/Your extension ends on 1 Jan 2099/)).toBeVisible();
  await enter(bob, ODDS);

  await button(page, "End it").click();
  await link(alice, "See the final.").click();
  await expect(alice.getByText("The winner is mine by bob.")).toBeVisible();
  await expect(alice.getByText("These standings are frozen.")).toBeVisible();
  const frozen = await rows(alice, "Ladder").allTextContents();
  await expect(page.getByText("its final is frozen")).toBeVisible();
  await expect(button(page, "Extend")).toHaveCount(0);
  expect(await downloaded(page, "Export the standings")).toMatch(
    /\n1,bob,mine,1,.*\n2,alice,mine,1,/,
  );

  // The other contest goes on, and nothing there moves the final.
  await menu(bob).selectOption("sutda");
  await paste(bob, CALLER);
  await link(bob, "Autumn league").click();
  await expect(menu(bob)).toHaveValue("@autumn");
  await expect(code(bob)).toContainText(CALLER);
  await enter(bob, CALLER);
  await link(bob, "Ladder").click();
  await expect(bob.getByText("All games are played.")).toBeVisible();
  await expect(rows(bob, "Ladder")).toHaveCount(3);
  await alice.reload();
  await expect(rows(alice, "Ladder")).toHaveText(frozen);
  await link(alice, "mine").first().click();
  await link(alice, "Watch").first().click();
  await expect(alice.getByLabel("Position")).toBeVisible();
  await expect(menu(alice)).toHaveValue("@spring");
});

test("an entrant can neither organise nor see into a contest that was not joined", async ({
  page,
  admin,
}) => {
  await asOrganiser(page, admin);
  await makeContest(page, "봄");
  await link(page, "See its standings.").click();
  await link(page, "level1").click();
  await expect(page.getByText("A fixed mark in Our contest")).toBeVisible();
  const marksPage = page.url();

  const eve = await newcomer(page, "eve");
  const answers = [];
  eve.on("response", (response) => answers.push(response.text().catch(() => "")));
  await expect(link(eve, "Organise")).toHaveCount(0);
  for (const [address, refusal] of [
    ["#/organise", "This page is for organisers"],
    ["#/ladder/@봄", "This contest is not open to you"],
    ["#/organise/봄", "This page is for organisers"],
    ["#/practice/@봄", "This contest is not open to you"],
    [marksPage, "for those who have joined it"],
    ["#/contests", "No contest is open to all."],
  ]) {
    await eve.goto(address);
    await expect(eve.getByText(refusal)).toBeVisible();
  }
  await eve.getByLabel("Join code").fill("AAAAA-AAAAA");
  await button(eve, "Join").click();
  await expect(eve.getByRole("alert")).toContainText("no contest has that join code");
  expect((await eve.request.post("api/organiser/contests/봄/code")).status()).toBe(403);
  expect((await Promise.all(answers)).join()).not.toContain("Our contest");

  // Nothing stays on show for the next person at the organiser's browser.
  await link(page, "olga").click();
  await button(page, "Log out").click();
  await expect(page.getByRole("heading", { name: "Log in" })).toBeVisible();
  await expect(page.locator("body")).not.toContainText("Our contest");
});

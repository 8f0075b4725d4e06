// A game of an organiser's own, whose picture and rules are a stranger's text to everyone else.
import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { button, link, logIn, newcomer, run, test, toEnd } from "./fixtures.js";

const picture = (page) => page.getByAltText("The game's picture");

/** Bids, whose picture and rules try to run a script and to load `probe` from the test's own arena. */
function writePryingGame(probe) {
  const folder = test.info().outputPath("bids");
  run("game", "new", folder);
  const script = `fetch('${probe}')`;
  const svg = `<svg viewBox="0 0 90 30" onload="${script}"><script>${script}</script>
    <style>@import url(${probe});</style><image href="${probe}"/><circle r="9"/></svg>`;
  appendFileSync(`${folder}/referee.js`, `picture = () => ${JSON.stringify(svg)};`);
  appendFileSync(
    `${folder}/rules.md`,
    `\n<img src="${probe}" onerror="${script}">\n\n![a chart](${probe}) [more](javascript:${script})`,
  );
  return folder;
}

function requestsFor(page, probe) {
  const seen = [];
  page.context().on("request", (request) => request.url() === probe && seen.push(probe));
  return seen;
}

const expectDrawn = (page) =>
  expect.poll(() => picture(page).evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);

test("an organiser sends a game, and an entrant reads it, practises and enters", async ({
  page,
  admin,
  baseURL,
}) => {
  const [probe, zip] = [`${baseURL}probe`, test.info().outputPath("bids.zip")];
  execFileSync("python3", ["-m", "zipfile", "-c", zip, writePryingGame(probe)]);
  await logIn(page, "olga", "Register");
  admin("add-organiser", "olga");
  await link(page, "Organise").click();
  await page.getByLabel("Its name in addresses").fill("cup");
  await page.getByLabel("contest.toml").fill('game = "bids"\nmarks = ["matcher"]');
  await button(page, "Make the contest").click();
  await expect(page.getByRole("alert")).toContainText("zip");
  await page.getByLabel("For a game of your own").setInputFiles(zip);
  await button(page, "Make the contest").click();
  await expect(page.getByText("It is open to all")).toBeVisible();

  const alice = await newcomer(page, "alice");
  const probed = requestsFor(alice, probe);
  await link(alice, "Practice").click();
  await alice.getByLabel("Game", { exact: true }).selectOption("@cup");
  await button(alice, "Rules").click();
  const rules = alice.getByRole("dialog");
  await expect(rules.getByRole("cell", { name: "What this round is worth" })).toBeVisible();
  await expect(rules.getByText(`<img src="${probe}"`)).toBeVisible();
  await expect(rules.locator("img, [href^=javascript]")).toHaveCount(0);
  await alice.keyboard.press("Escape");

  await button(alice, "Start").click();
  await toEnd(alice);
  await expect(alice.getByText(/The points are \d+, \d+/)).toBeVisible();
  await expectDrawn(alice);
  await alice.getByLabel("Bot's name").fill("mine");
  await button(alice, "Submit to the contest").click();
  await expect(alice.getByText("Version 1 is on the ladder.")).toBeVisible();
  expect(probed).toEqual([]);
});

test("a replay as one file shows the picture, which runs and loads nothing", async ({
  page,
  baseURL,
}) => {
  const probe = `${baseURL}probe`;
  const [record, html] = ["game.json", "game.html"].map((name) => test.info().outputPath(name));
  run("play", "random", "matcher", "--game", writePryingGame(probe), "--replay", record);
  run("replay", record, "--html", html);
  const probed = requestsFor(page, probe);
  await page.goto(`file://${html}`);
  await expectDrawn(page);
  await toEnd(page);
  await expect(page.getByText(/The points are \d+, \d+/)).toBeVisible();
  await expect(page.locator(".board svg")).toHaveCount(0);
  expect(probed).toEqual([]);
});

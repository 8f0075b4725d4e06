// Every screen, wide and narrow, with the longest names. The screenshots are kept to be looked at.
import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import {
  button,
  CALLER,
  fixSeed,
  link,
  ODDS,
  paste,
  post,
  registerAndSubmit,
  repo,
  settled,
  submitAs,
  test,
  toEnd,
} from "./fixtures.js";

const LONG = "W".repeat(64);
const builtIn = (name) => readFileSync(`${repo}/bots/sutda/built-in/${name}.wasm`);

/** The parts that lie beside the screen, or are cut off inside a box that scrolls sideways. */
const clipped = (page) =>
  page.evaluate(() => {
    const wide = [
      document.documentElement,
      ...document.querySelectorAll(".scroll, .pot, dialog[open]"),
    ];
    return wide
      .filter((box) => box.scrollWidth > box.clientWidth + 1)
      .map((box) => box.outerHTML.slice(0, 90));
  });

for (const [device, width, height] of [
  ["desktop", 1360, 860],
  ["phone", 375, 667],
]) {
  for (const colorScheme of ["light", "dark"]) {
    test(`every page fits and is accessible: ${device}, ${colorScheme}`, async ({
      page,
      admin,
    }) => {
      await page.setViewportSize({ width, height });
      await page.emulateMedia({ colorScheme });
      const inspect = async (name) => {
        await page.screenshot({ path: test.info().outputPath(`${name}.png`), fullPage: true });
        expect(await clipped(page), name).toEqual([]);
        const { violations } = await new AxeBuilder({ page })
          .withTags(["wcag2a", "wcag2aa"])
          .analyze();
        expect(violations.map(({ id, nodes }) => `${name}: ${id} ${nodes[0].html}`)).toEqual([]);
      };
      const inspectDialog = async (name) => {
        await button(page, name).click();
        await inspect(name);
        await button(page, "Close").click();
      };
      admin("deadline", "2099-03-01T18:00:00+09:00");
      await registerAndSubmit(page, LONG, "odds", CALLER);
      const long = await post(page, LONG, builtIn("level3"));
      for (const name of ["level1", "solver"]) await post(page, name, builtIn(name));
      await settled(page);
      await paste(page, ODDS);
      await submitAs(page, "odds");
      await expect(page.getByText("Version 2 is on the ladder.")).toBeVisible();

      await fixSeed(page, 3);
      await page.getByLabel("Opponent").selectOption(String(long));
      await button(page, "Start").click();
      await expect(page.locator(".felt")).toBeInViewport({ ratio: 0.9 });
      await toEnd(page);
      await inspect("replay");
      await page.getByLabel("Opponent").selectOption("solver");
      await button(page, "Play 150 games").click();
      await expect(page.getByRole("heading", { name: /of 150 games/ })).toBeInViewport();
      await submitAs(page, "Level1");
      await expect(button(page, "Replace it")).toBeVisible();
      await inspect("match");
      await inspectDialog("Rules");
      await inspectDialog("History");
      for (const game of ["Numfield", "Combo"]) {
        await page.getByLabel("Game", { exact: true }).selectOption({ label: game });
        await expect(page.getByRole("heading", { name: game })).toBeVisible();
        await button(page, "Start").click();
        await toEnd(page);
        await inspect(game);
      }

      await page.goto("#/ladder/sutda");
      await expect(page.getByText("All games are played.")).toBeVisible();
      await inspect("ladder");
      await link(page, "odds").click();
      await expect(link(page, "Watch").first()).toBeVisible();
      await expect(page.getByRole("heading", { name: "Against each opponent" })).toBeVisible();
      await inspect("bot");
      await page.goto("#/account");
      await button(page, "Make a token").click();
      await expect(button(page, "Revoke")).toHaveCount(1);
      await inspect("account");

      admin("add-organiser", LONG);
      await link(page, "Organise").click();
      await page.getByLabel("Its name in addresses").fill("w".repeat(40));
      const file = page.getByLabel("contest.toml");
      await file.fill((await file.inputValue()).replace("Our contest", "W".repeat(100)));
      await button(page, "Make the contest").click();
      await expect(button(page, "Close now")).toBeVisible();
      await page.request.post("api/bots", {
        params: { name: LONG, contest: "w".repeat(40) },
        data: ODDS,
      });
      admin("contest", "extend", "w".repeat(40), LONG, "2099-03-01T18:00:00+09:00");
      await expect(button(page, "End it")).toBeVisible();
      await inspect("organise-contest");
      await link(page, "See its standings.").click();
      await expect(page.getByText("All games are played.")).toBeVisible();
      await inspect("contest");
      await link(page, "By hand").click();
      await button(page, "New game").click();
      await expect(button(page, "Raise")).toBeVisible();
      await inspect("hand");
      await link(page, "Contests").click();
      await expect(button(page, "Join")).toBeVisible();
      await inspect("contests");
      await link(page, "Organise").click();
      await expect(page.getByText("Builds: off")).toBeVisible();
      await inspect("organise");
    });
  }
}

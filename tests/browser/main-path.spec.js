// Firefox runs this file too, so it keeps to what Playwright can do over WebDriver BiDi.
import { expect } from "@playwright/test";
import { button, link, registerAndSubmit, repo, test, type } from "./fixtures.js";

const TYPED = 'function onTurnStart(data) { print("by " + "hand"); return sutda.call(data); }';

/** Leaves the replay at its end. */
async function stepThrough(page) {
  const position = page.getByLabel("Position");
  await position.press("End");
  await position.press("Home");
  await expect(position).toHaveValue("0");
  await button(page, "Step forward").click();
  await expect(position).toHaveValue("1");
  await position.press("End");
  await expect(position).toHaveValue(await position.getAttribute("max"));
}

test("a typed bot lasts across a reload, and plays one game and then 150", async ({ page }) => {
  const code = page.getByLabel("Your bot's code");
  await type(page, TYPED);
  await expect(code).toHaveText(TYPED);
  await page.reload();
  await expect(code).toHaveText(TYPED);

  await button(page, "Start").click();
  await stepThrough(page);
  await expect(page.getByText("by hand").first()).toBeVisible();

  await button(page, "Play 150 games").click();
  await expect(page.getByRole("heading", { name: /\d+% of 150 games/ })).toBeVisible();
});

test("a script and an uploaded component are rated, and their game is watched", async ({
  page,
}) => {
  const replay = page.getByRole("region", { name: "Replay" });
  await registerAndSubmit(page, "alice", "script", TYPED);

  await page.getByLabel("Upload").setInputFiles(`${repo}/bots/sutda/built-in/solver.wasm`);
  await button(page, "Start").click();
  await expect(replay).toContainText("solver");
  await page.getByLabel("Bot's name").fill("component");
  // The first bot's notice reads the same, so only the answer tells that this one is in.
  const answer = page.waitForResponse(/api\/bots\?.*name=component/);
  await button(page, "Submit to the ladder").click();
  expect((await answer).status()).toBe(201);

  await link(page, "Ladder").click();
  for (const name of ["script", "component"]) {
    const row = page.getByRole("row").filter({ has: link(page, name) });
    await expect(row).toContainText(/\d to [-+−]?\d/);
    await expect(row.getByRole("cell", { name: "60", exact: true }).last()).toBeVisible();
  }

  await link(page, "script").click();
  await expect(page.getByRole("heading", { name: "script" })).toBeVisible();
  await link(page, "Watch").first().click();
  await stepThrough(page);
  await expect(replay).toContainText("component");
  await expect(page.getByText("by hand").first()).toBeVisible();
});

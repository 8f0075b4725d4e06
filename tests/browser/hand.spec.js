// Playing Sutda by hand.
import { expect } from "@playwright/test";
import { button, link, paste, test } from "./fixtures.js";

const table = (page) => page.getByRole("region", { name: "Table" });
const hiddenCards = (page) => table(page).getByRole("img", { name: "a hidden card" });

test("a whole game against one's own draft, across a reload, with the seed only at the end", async ({
  page,
}) => {
  await paste(
    page,
    "function onTurnStart(data) { return data.op_turn_result ? sutda.call(data) : sutda.raise(data, 4); }",
  );
  await link(page, "By hand").click();
  await page.getByLabel("Opponent").selectOption("the bot on the practice page");
  await page.getByLabel("Rounds").selectOption("5");
  const answers = [];
  await page.route(/api\/hand-games/, async (route) => {
    const response = await route.fetch();
    answers.push(await response.text());
    await route.fulfill({ response });
  });
  await button(page, "New game").click();

  await expect(table(page)).toContainText(
    /Round 1 of 5.*You open.*You hold .* against \d+ of those/,
  );
  await expect(hiddenCards(page)).toHaveCount(1);
  await page.getByLabel("Coins, 1 to 100").fill("3");
  await page.keyboard.press("Enter");
  await expect(table(page)).toContainText(/You raise 3. mine calls 3. .* beats .* the pot./);
  await expect(hiddenCards(page)).toHaveCount(0);
  await page.keyboard.press("Enter");
  await expect(table(page)).toContainText(/Round 2 of 5.*mine raises 4./);

  await page.reload();
  for (const round of [2, 3, 4, 5]) {
    if (round > 2) await button(page, "Next round").click();
    await expect(table(page)).toContainText(`Round ${round} of 5`);
    await button(page, "Die for 1").click();
    await expect(table(page)).toContainText("mine takes the pot.");
    await expect(hiddenCards(page)).toHaveCount(1);
  }
  await button(page, "See the result").click();
  const [, seed] = (await page.getByText(/seed: /).textContent()).split("seed: ");
  expect(answers.map((answer) => answer.includes(seed)).indexOf(true)).toBe(answers.length - 1);
  await expect(page.getByRole("heading", { name: /wins, \d+ to \d+/ })).toBeVisible();
});

import { mkdirSync, writeFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { CALLER, counter, ODDS, run, test, toEnd } from "./fixtures.js";

test("a student's feedback plays its games from one file, on a phone too", async ({
  page,
}, info) => {
  const [download, out] = [info.outputPath("download"), info.outputPath("out")];
  mkdirSync(download, { recursive: true });
  const slips = `let turns = 0;
function onTurnStart(data) {
  console.log("<b>turn</b> </script>");
  if (++turns > 3 && data.my_cards[0] === 8) return data.nothing.here;
  return sutda.call(data);
}`;
  for (const [name, code] of Object.entries({ mina: slips, leo: CALLER, sam: ODDS }))
    writeFileSync(`${download}/${name}.js`, code);
  run("grade", download, "--out", out, "--seed", "7", "--set", "rounds=12", "--baseline", "level2");

  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto(`file://${out}/feedback/mina.html`);
  await expect(page.getByText(/The first time was in onTurnStart.*at line 4/)).toBeVisible();
  const games = page.locator("details");
  await expect(games.first().getByRole("alert")).toContainText("TypeError");

  const win = games.filter({ hasText: "Your best win" });
  await win.locator("summary").click();
  await toEnd(win);
  await expect(counter(win, "WIN")).toHaveText("1");
  await expect(win.getByText("<b>turn</b> </script>").first()).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
  await win.locator("summary").click();
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`)).toEqual([]);
});

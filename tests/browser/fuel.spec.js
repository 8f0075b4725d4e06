import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { button, paste, run, test } from "./fixtures.js";

const BOT = `function think() {
  let sum = 0;
  for (let i = 0; i < 2000; i++) sum += i; // <b>slow</b>
}
function onTurnStart(data) {
  think();
  return sutda.call(data);
}`;

test("practice shows the costliest lines, and leads to each", async ({ page }) => {
  await paste(page, BOT);
  await button(page, "Start").click();
  const first = page.getByRole("group", { name: "The costliest lines" }).getByRole("row").nth(1);
  await expect(first).toContainText("in think");
  await expect(first).toContainText("sum += i; // <b>slow</b>");
  await expect(first.getByRole("cell").last()).toHaveText(/^9\d(\.\d)?%$/);
  await first.getByRole("button", { name: "Line 3" }).click();
  await expect(page.locator(".cm-activeLine")).toContainText("sum += i");
});

test("a flame graph's bar widens on a click, and goes back on another", async ({ page }, info) => {
  const [bot, graph] = [info.outputPath("mine.js"), info.outputPath("flame.html")];
  writeFileSync(bot, BOT.replace("  think();", "  think();\n  for (let i = 0; i < 6000; i++);"));
  run("profile", bot, "--html", graph);
  await page.goto(`file://${graph}`);
  const share = async (name) =>
    (await button(page, name).boundingBox()).width /
    (await page.locator("#flame").boundingBox()).width;
  expect(await share("onTurnStart")).toBeGreaterThan(0.95);
  expect(await share("think")).toBeLessThan(0.5);
  await button(page, "think").click();
  expect(await share("think")).toBeGreaterThan(0.99);
  await button(page, "think").click();
  expect(await share("think")).toBeLessThan(0.5);
});

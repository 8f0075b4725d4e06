import { expect } from "@playwright/test";
import { button, test, type } from "./fixtures.js";

const lines = (page) => page.locator(".cm-line");

test("fast typing and a held Backspace arrive whole, and last across a reload", async ({
  page,
}) => {
  const comment = "// hello, typed with no pause between keys ".repeat(3).trim();
  await type(page, comment);
  await expect(lines(page)).toHaveText([comment]);
  for (let repeat = 0; repeat < comment.length - "// hello".length; repeat++) {
    await page.keyboard.down("Backspace");
  }
  await page.keyboard.up("Backspace");
  await expect(lines(page)).toHaveText(["// hello"]);
  await page.reload();
  await expect(lines(page)).toHaveText(["// hello"]);
});

test("a bot that was typed key by key plays", async ({ page }) => {
  await type(page, 'function onTurnStart(data) { print("typed"); return sutda.call(data); }');
  await page.keyboard.press("ControlOrMeta+Enter");
  await page.getByLabel("Position").press("End");
  await expect(page.locator(".log .text").first()).toHaveText("typed");
});

test("Reset, undo and a change of language each show the right text", async ({ page }) => {
  await type(page, "// mine");
  await page.getByLabel("Language").selectOption("ts");
  await type(page, "// typed");
  await page.getByLabel("Language").selectOption("js");
  await expect(lines(page)).toHaveText(["// mine"]);

  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Reset").click();
  await expect(page.getByLabel("Your bot's code")).toContainText("onTurnStart");
  await page.getByLabel("Your bot's code").press("ControlOrMeta+z");
  await page.reload();
  await expect(lines(page)).toHaveText(["// mine"]);
  await page.getByLabel("Language").selectOption("ts");
  await expect(lines(page)).toHaveText(["// typed"]);
});

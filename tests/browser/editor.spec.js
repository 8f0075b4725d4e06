import { expect } from "@playwright/test";
import { button, code, paste, test, type } from "./fixtures.js";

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

test("hooks, their fields and the helpers are completed as one types", async ({ page }) => {
  const choose = async (typed, name) => {
    await page.keyboard.type(typed);
    await expect(
      page.getByRole("option", { selected: true }).filter({ hasText: name }),
    ).toBeVisible();
    // The list ignores keys for a moment after it opens, as a guard for fast typists.
    await page.waitForTimeout(150);
    await page.keyboard.press("Enter");
  };
  await type(page, "");
  await choose("onTurnS", "onTurnStart");
  await choose("const bet = data.op_t", "op_turn_result");
  await choose("?.mon", "money");
  await choose(" + data.pot", "pot");
  await choose("return sutda.ca", "call");
  await page.keyboard.type("(data);");
  await expect(lines(page)).toHaveText([
    "function onTurnStart(data) {",
    "const bet = data.op_turn_result?.money + data.pot",
    "return sutda.call(data);",
    "}",
  ]);
});

test("hovering explains a hook, a field of that hook and a helper, as Rules does", async ({
  page,
}) => {
  await paste(
    page,
    "function onRoundEnd(d) {\n  d.win;\n  sutda.odds;\n}\nconst onGameEnd = (end) => end.win;",
  );
  for (const [word, place, meaning] of [
    ["onRoundEnd", 0, "Called after the pot is paid out."],
    ["win", 0, "1 if you took the pot"],
    ["win", 1, "0 for a draw"],
    ["odds", 0, "as a chance from 0 to 1"],
  ]) {
    await page.mouse.move(0, 0);
    await code(page).getByText(word, { exact: true }).nth(place).hover();
    await expect(page.locator(".cm-tooltip-hover")).toContainText(meaning);
    await button(page, "Rules").click();
    await expect(page.getByRole("dialog")).toContainText(meaning);
    await button(page, "Close").click();
  }
});

test("several lines that are typed out in full gain no bracket", async ({ page }) => {
  const typed = [
    "const sizes = [",
    "1,",
    "];",
    "function onTurnStart(data) {",
    "if (data.pot) {",
    "return sutda.call(data);",
    "}",
    "return sutda.die();",
    "}",
  ];
  await type(page, typed.join("\n"));
  await expect(lines(page)).toHaveText(typed);

  // One that was deleted is put back, although the next line starts with another.
  await paste(page, "{\n{\n}\n}");
  await lines(page).nth(2).click();
  await page.keyboard.press("End");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("}");
  await expect(lines(page)).toHaveText(["{", "{", "}", "}"]);
});

test("Python has a starter, highlighting, completion and its own errors' lines", async ({
  page,
}) => {
  await page.getByLabel("Language").selectOption("py");
  const keyword = page.locator(".cm-line span", { hasText: /^def$/ }).first();
  const colour = (part) => part.evaluate((node) => getComputedStyle(node).color);
  expect(await colour(keyword)).not.toBe(await colour(code(page)));

  await type(page, "def on_turn_s");
  await expect(page.getByRole("option", { name: "on_turn_start" })).toBeVisible();
  await page.keyboard.type('tart(data):\nprint("typed")\nreturn data.call()');
  await page.keyboard.press("ControlOrMeta+Enter");
  await page.getByLabel("Position").press("End");
  await expect(page.locator(".log .text").first()).toHaveText("typed");

  await type(page, "def on_turn_start(turn):\nturn.op_turn_result.");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["action", "money"]);
  await page.keyboard.press("Escape");
  await button(page, "Rules").click();
  await expect(page.locator(".module")).toContainText("def raise_to(self, money: float) -> Turn:");
  await expect(page.locator(".module")).not.toContainText(/_RANKS|return /);
  await page.keyboard.press("Escape");

  await paste(page, "\nimport numpy");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByRole("alert")).toContainText("mine.py:2: No module named 'numpy'");
});

// An author's work is never lost, shown to the next person, or swapped for another bot.
import { copyFileSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  button,
  CALLER,
  code,
  link,
  logIn,
  ODDS,
  paste,
  post,
  registerAndSubmit,
  repo,
  secondTab,
  submitAs,
  test,
  type,
} from "./fixtures.js";

const SOLVER = `${repo}/bots/sutda/built-in/solver.wasm`;
const myBots = async (page) => (await (await page.request.get("api/session")).json()).bots;
const stored = async (page) =>
  (await page.request.get(`api/bots/${(await myBots(page))[0].id}/source`)).body();

async function restore(page, text) {
  await button(page, "History").click();
  await page
    .getByRole("listitem")
    .filter({ hasText: text })
    .getByRole("button", { name: "Restore" })
    .click();
}

test("an upload made before registering is what gets submitted", async ({ page }) => {
  await page.getByLabel("Upload").setInputFiles(SOLVER);
  await link(page, "Log in or register").click();
  await logIn(page, "alice", "Register");
  await page.goBack();
  await submitAs(page, "mine");
  await expect(page.getByText("Version 1 is on the ladder.")).toBeVisible();
  expect((await stored(page)).equals(readFileSync(SOLVER))).toBe(true);

  await page.reload();
  await button(page, "Submit to the ladder").click();
  await expect(page.getByRole("alert")).toContainText("Upload it again");
  expect((await myBots(page))[0].version).toBe(1);
});

test("the report, the menus and undo outlast Back, and the first two a reload", async ({
  page,
}) => {
  await type(page, CALLER);
  await page.getByLabel("Opponent").selectOption("level2");
  await page.getByRole("combobox", { name: "rules" }).selectOption("classic");
  await button(page, "Play 150 games").click();
  const headline = page.getByRole("heading", { name: /of 150 games/ });
  const before = await headline.innerText();
  const expectSame = async () => {
    await expect(headline).toHaveText(before);
    await expect(page.getByLabel("Opponent")).toHaveValue("level2");
    await expect(page.getByRole("combobox", { name: "rules" })).toHaveValue("classic");
  };
  await code(page).press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await link(page, "Ladder").click();
  await expect(page.getByRole("heading", { name: "Sutda ladder" })).toBeVisible();
  await page.goBack();
  await expectSame();
  await code(page).press("ControlOrMeta+z");
  await expect(code(page)).toHaveText(CALLER);
  await page.reload();
  await expectSame();
});

test("two tabs each keep their own code, and share a history", async ({ page }) => {
  await type(page, "// shared start");
  const tab = await secondTab(page);
  await expect(code(tab)).toHaveText("// shared start");
  for (const [who, text] of [
    [tab, ", second"],
    [page, ", first"],
    [tab, " tab"],
  ]) {
    await code(who).press("End");
    await who.keyboard.type(text);
  }
  for (const who of [page, tab]) await who.reload();
  await expect(code(page)).toHaveText("// shared start, first");
  await expect(code(tab)).toHaveText("// shared start, second tab");
  await tab.close();
  await restore(page, "second tab");
  await expect(code(page)).toHaveText("// shared start, second tab");
  await restore(page, "first");
  await expect(code(page)).toHaveText("// shared start, first");
});

test("Reset cannot reach hidden code, and what it or a paste replaces is in the history", async ({
  page,
}) => {
  await type(page, "// precious");
  await page.getByLabel("Upload").setInputFiles(SOLVER);
  await expect(button(page, "Reset")).toHaveCount(0);
  await button(page, "Back to the editor").click();
  await paste(page, "// pasted over it");
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Reset").click();
  await page.reload();
  await expect(code(page)).toContainText("onTurnStart");
  for (const text of ["// precious", "// pasted over it"]) {
    await restore(page, text);
    await expect(code(page)).toHaveText(text);
  }
});

test("after Log out, nobody else gets the code, in any tab", async ({ page }) => {
  await type(page, "// secret plan");
  await logIn(page, "alice", "Register");
  await link(page, "Practice").click();
  await expect(code(page)).toHaveText("// secret plan");
  const tab = await secondTab(page);
  await expect(code(tab)).toHaveText("// secret plan");
  const expectNoTrace = async (who) => {
    await link(who, "Practice").click();
    await expect(code(who)).toContainText("onTurnStart");
    await code(who).press("ControlOrMeta+z");
    await button(who, "History").click();
    await expect(who.getByText("You have not changed the starter yet.")).toBeVisible();
    await expect(who.locator("body")).not.toContainText("secret");
    await button(who, "Close").click();
  };
  await link(page, "alice").click();
  await button(page, "Log out").click();
  await expectNoTrace(page);
  await expectNoTrace(tab);
  await logIn(page, "bob", "Register");
  await expectNoTrace(page);

  await link(page, "bob").click();
  await button(page, "Log out").click();
  await logIn(page, "alice");
  await expect(code(tab)).toHaveText("// secret plan");
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Erase my drafts and leave").click();
  for (const who of [page, tab]) {
    await expect
      .poll(() => who.evaluate(() => JSON.stringify([localStorage, sessionStorage])))
      .not.toContain("secret");
  }
});

test("code that the first release kept is still there", async ({ page }) => {
  await page.evaluate(() => {
    const kept = {
      game: "numfield",
      language: "ts",
      "code.numfield.ts": '"old" // code',
      "name.numfield": "veteran",
    };
    for (const [key, text] of Object.entries(kept)) localStorage.setItem(key, text);
  });
  const tab = await page.context().newPage();
  await tab.goto("");
  await expect(code(tab)).toHaveText('"old" // code');
  await logIn(tab, "alice", "Register");
  await tab.goBack();
  await expect(code(tab)).toHaveText('"old" // code');
  await expect(tab.getByLabel("Bot's name")).toHaveValue("veteran");
});

test("a browser that can store nothing says so, and keeps the code while it is open", async ({
  page,
}) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.reload();
  await type(page, "// unsaved");
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await link(page, "Ladder").click();
  await page.goBack();
  await expect(code(page)).toHaveText("// unsaved");
});

test("a double click makes one version, and a second tab is asked before it replaces another", async ({
  page,
}) => {
  await logIn(page, "alice", "Register");
  await link(page, "Practice").click();
  await paste(page, CALLER);
  await page.getByLabel("Bot's name").fill("mine");
  await button(page, "Submit to the ladder").dblclick();
  await expect(page.getByText("Version 1 is on the ladder.")).toBeVisible();
  await button(page, "Submit to the ladder").click();
  await expect(page.getByText("It is this very file.")).toBeVisible();

  const tab = await secondTab(page);
  await paste(tab, ODDS);
  await button(tab, "Submit to the ladder").click();
  await expect(tab.getByText("Version 2 is on the ladder.")).toBeVisible();
  await button(page, "Submit to the ladder").click();
  await expect(page.getByRole("alert")).toContainText("Replace its version 2");
  await button(page, "Replace it").click();
  await expect(page.getByText("Version 3 is on the ladder.")).toBeVisible();
});

test("in a new browser, a name in use offers its code and replaces nothing", async ({ page }) => {
  await logIn(page, "alice", "Register");
  await page.request.post("api/bots?name=Tiger&file=t.ts", { data: `// grr\r\n${CALLER}` });
  await link(page, "Practice").click();
  await submitAs(page, "tiger");
  await expect(page.getByRole("alert")).toContainText(
    "Tiger. Replace its version 1 with the untouched starter?",
  );
  await button(page, "Open it in the editor").click();
  await expect(page.locator(".cm-line")).toHaveText(["// grr", CALLER]);
  await expect(page.getByLabel("Language")).toHaveValue("ts");
  expect(await myBots(page)).toMatchObject([{ name: "Tiger", version: 1 }]);
  await paste(page, ODDS);
  await button(page, "Submit to the ladder").click();
  await expect(page.getByText("Version 2 is on the ladder.")).toBeVisible();

  await page.goto(`#/bot/${await post(page, "compiled", readFileSync(SOLVER))}`);
  await button(page, "Open in the editor").click();
  await button(page, "Start").click();
  await expect(page.getByRole("region", { name: "Replay" })).toBeVisible();
  await expect(page.getByText("the uploaded bot.wasm")).toBeVisible();
});

test("a script that cannot start is refused at its line, and a misspelt hook gets its note", async ({
  page,
}) => {
  await registerAndSubmit(page, "alice", "mine", `${CALLER}\nfunction onRoundend() {}`);
  await expect(
    page.getByText("onRoundend is never called; did you mean onRoundEnd?"),
  ).toBeVisible();
  await paste(page, `${CALLER}\nnull.x;`);
  await button(page, "Submit to the ladder").click();
  await expect(page.getByRole("alert")).toContainText("fails at start-up");
  await button(page, "Show line 2").click();
  await expect(page.locator(".cm-activeLine")).toHaveText("null.x;");
  expect((await myBots(page))[0].version).toBe(1);
});

test("a file that was rebuilt on disk is asked for again", async ({ page }) => {
  const file = test.info().outputPath("built.wasm");
  copyFileSync(SOLVER, file);
  utimesSync(file, 0, 1_000_000);
  await page.getByLabel("Upload").setInputFiles(file);
  await button(page, "Start").click();
  await expect(page.locator(".felt")).toContainText("built");
  writeFileSync(file, "no longer a bot");
  await button(page, "Start").click();
  await expect(page.getByRole("alert")).toContainText("built.wasm has changed on your disk");
  await page.getByLabel("Choose the new file").setInputFiles(file);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await button(page, "Start").click();
  await expect(page.getByRole("alert")).toContainText("it is text, not WebAssembly");
});

test("code is only ever the sequel of the version that it came from", async ({ page }) => {
  await registerAndSubmit(page, "alice", "alpha", CALLER);
  const tab = await secondTab(page);
  await expect(code(tab)).toHaveText(CALLER);
  await paste(page, ODDS);
  await submitAs(page, "beta");
  await expect.poll(async () => (await myBots(page)).length).toBe(2);
  await tab.reload();
  await expect(code(tab)).toHaveText(CALLER);
  await expect(tab.getByLabel("Bot's name")).toHaveValue("alpha");

  await page.getByLabel("Upload").setInputFiles(SOLVER);
  await expect(page.getByText("the uploaded solver.wasm")).toBeVisible();
  await button(page, "Submit to the ladder").click();
  await button(page, "Replace it").click();
  await expect(page.getByText("Version 2 is on the ladder.")).toBeVisible();
  await button(page, "Back to the editor").click();
  await button(page, "Submit to the ladder").click();
  await expect(page.getByRole("alert")).toContainText("Replace its version 2");
});

test("code from before a log-in is never left behind, and never displaces a draft at work", async ({
  page,
  admin,
}) => {
  await type(page, "// first");
  await logIn(page, "alice", "Register");
  await button(page, "Log out").click();
  await link(page, "Practice").click();
  await expect(code(page)).toContainText("onTurnStart");

  await type(page, "// second");
  const tab = await secondTab(page);
  await page.close();
  await expect(code(tab)).toHaveText("// second");
  await logIn(tab, "alice");
  await tab.goBack();
  await expect(code(tab)).toHaveText("// second");

  const password = admin("reset-password", "alice");
  await expect(tab.getByText("has ended")).toBeVisible();
  await type(tab, "// stray keys");
  await logIn(tab, "alice", "Log in", password);
  await tab.goBack();
  await expect(code(tab)).toHaveText("// second");
  await expect(code(await secondTab(tab))).toHaveText("// second");
  for (const text of ["// first", "// stray keys"]) {
    await restore(tab, text);
    await expect(code(tab)).toHaveText(text);
  }
});

test("undo brings code back with where it came from, and leaves its history whole", async ({
  page,
}) => {
  await registerAndSubmit(page, "alice", "mine", ODDS);
  page.on("dialog", (dialog) => dialog.accept());
  await button(page, "Reset").click();
  await paste(page, CALLER);
  await button(page, "mine").click();
  await expect(code(page)).toContainText("odds");
  await code(page).press("ControlOrMeta+z");
  await expect(code(page)).toHaveText(CALLER);
  await page.keyboard.press("End");
  await page.keyboard.type(" // more");
  await button(page, "Submit to the ladder").click();
  await expect(page.getByRole("alert")).toContainText("Replace its version 1");
  await button(page, "History").click();
  await expect(page.locator(".history pre").getByText(CALLER, { exact: true })).toHaveCount(1);
});

test("a tab that was on another site keeps no copy of adopted code", async ({ page, baseURL }) => {
  await type(page, "// secret plan");
  const tab = await secondTab(page);
  await page.goto("about:blank");
  await logIn(tab, "alice", "Register");
  await button(tab, "Log out").click();
  await expect(link(tab, "Log in")).toBeVisible();
  await page.goto(baseURL);
  await expect(code(page)).toContainText("onTurnStart");
});

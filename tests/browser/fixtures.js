import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { test as base, expect } from "@playwright/test";

export const repo = resolve(import.meta.dirname, "../..");
export const binary = process.env.SUTDA_HOST_BIN ?? `${repo}/target/release/sutda-host`;
const env = { ...process.env, SUTDA_HOST_CACHE: `${repo}/target/tmp/cache` };

export const CALLER = "function onTurnStart(data) { return sutda.call(data); }";
export const ODDS = readFileSync(`${repo}/bots/sutda/odds.js`, "utf8");
export const PASSWORD = "correct horse";

export const run = (...args) => execFileSync(binary, args, { env });

/** Each test has an arena of its own, and fails if its page throws or reaches for anything else. */
export const test = base.extend({
  serveFlags: [[], { option: true }],
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from its pattern
  data: async ({}, use) => {
    const folder = mkdtempSync(`${tmpdir()}/arena-`);
    await use(folder);
    rmSync(folder, { recursive: true });
  },
  /** Does one of the operator's chores, and returns what it printed. */
  admin: ({ data }, use) =>
    use((...chore) => String(run("admin", ...chore, "--data", data)).trim()),
  baseURL: async ({ serveFlags, data }, use) => {
    const flags = ["--listen", "127.0.0.1:0", "--data", data, "--ladder-games", "60"];
    const server = spawn(binary, ["serve", ...flags, ...serveFlags], {
      env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    if (server.exitCode !== null) throw new Error(`serve ${serveFlags.join(" ")} did not start`);
    await use(String(line).match(/http\S+/)[0]);
    server.kill();
    await once(server, "exit");
  },
  page: async ({ page, baseURL }, use) => {
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on(
      "console",
      (message) => /Content Security/.test(message.text()) && problems.push(message.text()),
    );
    page.on("request", (request) => {
      if (/^http/.test(request.url()) && !request.url().startsWith(baseURL))
        problems.push(request.url());
    });
    await page.goto(baseURL);
    await use(page);
    expect(problems).toEqual([]);
  },
});

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const link = (page, name) => page.getByRole("link", { name, exact: true });
export const code = (page) => page.getByLabel("Your bot's code");
export const toEnd = (page) => page.getByLabel("Position").press("End");
export const counter = (page, name) => page.locator(`[data-counter=${name}]`);

async function selectCode(page) {
  await code(page).click();
  await page.keyboard.press("ControlOrMeta+a");
}

export async function paste(page, code) {
  await selectCode(page);
  await page.keyboard.insertText(code);
}

/** Key by key, with no delay. */
export async function type(page, code) {
  await selectCode(page);
  await page.keyboard.press("Backspace");
  await page.keyboard.type(code);
}

/** `how` is the button to press. It ends on the account page. */
export async function logIn(page, account, how = "Log in", password = PASSWORD) {
  await page.getByRole("navigation").getByRole("link", { name: "Log in" }).click();
  await page.getByLabel("Name", { exact: true }).fill(account);
  await page.getByLabel("Password").fill(password);
  await button(page, how).click();
  await expect(page.getByRole("heading", { name: account })).toBeVisible();
}

export async function submitAs(page, bot) {
  await page.getByLabel("Bot's name").fill(bot);
  await button(page, "Submit to the ladder").click();
}

export async function registerAndSubmit(page, account, bot, text) {
  await logIn(page, account, "Register");
  await link(page, "Practice").click();
  await paste(page, text);
  await submitAs(page, bot);
  await expect(page.getByText("Version 1 is on the ladder.")).toBeVisible();
}

/** Submits as the page's account, but as a script would. Returns the bot's id. */
export async function post(page, name, data, game = "sutda") {
  const answer = await page.request.post("api/bots", { params: { name, game }, data });
  return (await answer.json()).id;
}

export async function settled(page, game = "sutda") {
  const board = async () => (await page.request.get(`api/leaderboard?game=${game}`)).json();
  await expect.poll(async () => (await board()).settled, { timeout: 90_000 }).toBe(true);
  return board();
}

/** Gives every practice request that names no seed this one. */
export const fixSeed = (page, seed) =>
  page.route(/api\/practice\/(?!.*seed=)/, (route) =>
    route.continue({ url: `${route.request().url()}&seed=${seed}` }),
  );

/** A page with cookies and storage of its own, logged in to a new account. */
export async function newcomer(page, account) {
  const other = await (await page.context().browser().newContext()).newPage();
  await other.goto(new URL("/", page.url()).href);
  await logIn(other, account, "Register");
  return other;
}

export async function secondTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}

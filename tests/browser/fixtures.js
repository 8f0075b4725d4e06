import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { test as base, expect } from "@playwright/test";

export const repo = resolve(import.meta.dirname, "../..");
const binary = process.env.SUTDA_HOST_BIN ?? `${repo}/target/release/sutda-host`;
const env = { ...process.env, SUTDA_HOST_CACHE: `${repo}/target/tmp/cache` };

export const run = (...args) => execFileSync(binary, args, { env });

/** Each test has an arena of its own, and fails if its page throws or reaches for anything else. */
export const test = base.extend({
  serveFlags: [[], { option: true }],
  baseURL: async ({ serveFlags }, use) => {
    const data = mkdtempSync(`${tmpdir()}/arena-`);
    const flags = ["--listen", "127.0.0.1:0", "--data", data, "--ladder-games", "60"];
    const server = spawn(binary, ["serve", ...flags, ...serveFlags], {
      env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const [line] = await once(server.stdout, "data");
    await use(String(line).match(/http\S+/)[0]);
    server.kill();
    await once(server, "exit");
    rmSync(data, { recursive: true });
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
export const counter = (page, name) => page.locator(`[data-counter=${name}]`);

async function selectCode(page) {
  await page.getByLabel("Your bot's code").click();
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

export async function registerAndSubmit(page, account, bot, code) {
  await page.getByRole("link", { name: "Log in", exact: true }).click();
  await page.getByLabel("Name", { exact: true }).fill(account);
  await page.getByLabel("Password").fill("correct horse");
  await button(page, "Register").click();
  await expect(page.getByRole("heading", { name: account })).toBeVisible();
  await page.getByRole("link", { name: "Practice", exact: true }).click();
  await paste(page, code);
  await page.getByLabel("Bot's name").fill(bot);
  await button(page, "Submit to the ladder").click();
  await expect(page.getByText("Version 1 is on the ladder.")).toBeVisible();
}

// The account page, which follows what happens elsewhere without a reload.
import { expect } from "@playwright/test";
import {
  button,
  CALLER,
  code,
  link,
  logIn,
  PASSWORD,
  post,
  registerAndSubmit,
  settled,
  test,
} from "./fixtures.js";

test("a removed bot goes, and an ended log-in shows, with the draft kept for later", async ({
  page,
  admin,
}) => {
  await registerAndSubmit(page, "alice", "kept", CALLER);
  const doomed = await post(page, "doomed", CALLER);
  await link(page, "alice").click();
  await expect(link(page, "doomed")).toBeVisible();
  admin("remove-bot", String(doomed));
  await expect(link(page, "doomed")).toHaveCount(0);

  const password = admin("reset-password", "alice");
  await expect(page.getByText("Your log-in as alice has ended.")).toBeVisible();
  await logIn(page, "alice", "Log in", password);
  await link(page, "Practice").click();
  await expect(code(page)).toHaveText(CALLER);
});

test("a game is watched from its moves once a third bot is removed", async ({ page, admin }) => {
  await registerAndSubmit(page, "alice", "kept", CALLER);
  const bets = "function initial_turn() { return 2 } function turn() { print('hm'); return 1 }";
  const ids = [];
  for (const name of ["a", "b", "c"]) ids.push(await post(page, name, bets, "numfield"));
  await settled(page, "numfield");
  admin("remove-bot", String(ids[2]));
  await page.goto(`#/bot/${ids[0]}`);
  const row = page.getByRole("row").filter({ hasText: "a removed bot" }).first();
  await row.getByRole("link", { name: "Watch" }).click();
  await expect(page.getByText("shown from its stored moves")).toBeVisible();
});

test("a token is made and revoked, and the password is changed", async ({ page, request }) => {
  await logIn(page, "alice", "Register");
  await page.getByLabel("What it is for").pressSequentially("laptop");
  await page.keyboard.press("Enter");
  const [authorization] = (await page.locator(".command").innerText()).match(/Bearer \w+/);
  const holder = async () =>
    (await (await request.get("api/session", { headers: { authorization } })).json()).name;
  expect(await holder()).toBe("alice");
  const row = page.getByRole("row", { name: "laptop" });
  await row.getByRole("button", { name: "Revoke" }).click();
  await expect(row).toHaveCount(0);
  expect(await holder()).toBe(null);

  for (const [current, again, answer] of [
    [PASSWORD, "battery stable", "The two new passwords differ."],
    ["wrong guess", "battery staple", "the current password is wrong"],
    [PASSWORD, "battery staple", "Your password is changed."],
  ]) {
    await page.getByLabel("Current password").fill(current);
    await page.getByLabel("New password", { exact: true }).fill("battery staple");
    await page.getByLabel("New password again").fill(again);
    await button(page, "Change password").click();
    await expect(page.getByText(answer)).toBeVisible();
  }
  await button(page, "Log out").click();
  await logIn(page, "alice", "Log in", "battery staple");
});

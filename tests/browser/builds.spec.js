// Compiled languages in the editor.
import { expect } from "@playwright/test";
import { button, link, logIn, test, type } from "./fixtures.js";

const typed = (bet, otherwise) => `#include "sutda.hpp"
class Mine : public sutda::Bot {
sutda::Turn on_turn_start(const sutda::TurnStart &data) override {
if (data.wins() >= 12) return data.raise(${bet});
return ${otherwise};
}
};
SUTDA_BOT(Mine)`;

test("without --build-source the editor offers scripts alone", async ({ page }) => {
  await expect(page.getByLabel("Language").locator("option")).toHaveText([
    "JavaScript",
    "TypeScript",
    "Python",
  ]);
});

test.describe("with --build-source", () => {
  test.use({ serveFlags: ["--build-source"] });

  test("a C++ bot that is typed in the editor is shown its errors, and then gets a rating", async ({
    page,
    admin,
  }) => {
    await page.getByLabel("Language").selectOption("C++");
    await button(page, "Start").click();
    await expect(page.getByRole("alert")).toContainText("log in first");
    await logIn(page, "alice", "Register");
    admin("add-organiser", "alice");
    await page.request.post("api/organiser/contests?name=cup", { data: "marks = ['level1']" });
    await page.goto("#/practice/@cup");
    await page.getByLabel("Language").selectOption("C++");
    await button(page, "Rules").click();
    await page.getByText("sdk/sutda.hpp").click();
    await expect(page.getByText(/virtual .* on_round_start/)).toBeVisible();
    await button(page, "Close").click();

    await type(page, typed("much", "data.fold()"));
    await page.getByLabel("Bot's name").fill("typed");
    await button(page, "Submit to the contest").click();
    await expect(page.getByRole("alert")).toContainText("undeclared identifier 'much'");
    await expect(page.locator(".cm-lint-marker-error")).toHaveCount(2);
    await button(page, "Show line 4").click();
    await expect(page.locator(".cm-activeLine")).toContainText("raise(much)");
    await page.screenshot({ path: test.info().outputPath("errors.png"), fullPage: true });

    await type(page, typed(10, "data.die()"));
    await button(page, "Start").click();
    await expect(page.getByLabel("Position")).toBeVisible();
    await button(page, "Submit to the contest").click();
    await link(page, "Version 1 is on the ladder.").click();
    await expect(page.getByText(/Version 1 has rank 1, with \+\d+ Elo/)).toBeVisible();
    await button(page, "Open in the editor").click();
    await expect(page.getByLabel("Language")).toHaveValue("cpp");

    await page.goto("#/organise/cup");
    await page.getByText("typed by alice, mine.cpp").click();
    await expect(page.getByText(/mine.cpp:5:.* no member named 'fold'/)).toBeVisible();
  });
});

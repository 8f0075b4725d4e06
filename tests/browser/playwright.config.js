import { defineConfig } from "@playwright/test";
import { findProgram } from "./programs.js";

const chromium = {
  launchOptions: {
    executablePath:
      process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome"),
  },
};

const firefox = {
  browserName: "firefox",
  // This channel drives a stock Firefox over WebDriver BiDi, in place of Playwright's own build.
  // Playwright 1.65 and 1.66 send a command that Firefox 153 lacks, so package.json stays at 1.64.
  channel: "moz-firefox",
  launchOptions: {
    executablePath: process.env.FIREFOX ?? findProgram("firefox-esr", "firefox"),
    // Each background service has a host name and the arena has none, so this stops them all.
    firefoxUserPrefs: {
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "network.proxy.type": 0,
    },
  },
};

export default defineConfig({
  outputDir: "../../test-results",
  workers: 1,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { viewport: { width: 1360, height: 860 } },
  // One for each set of programs, so that scripts/test can leave out what is not installed.
  projects: [
    { name: "chromium", use: chromium, testIgnore: ["proxy.spec.js", "builds.spec.js"] },
    { name: "builds", use: chromium, testMatch: "builds.spec.js" },
    { name: "proxy", use: chromium, testMatch: "proxy.spec.js" },
    { name: "firefox", use: firefox, testMatch: "main-path.spec.js" },
  ],
});

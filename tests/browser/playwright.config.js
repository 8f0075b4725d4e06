import { defineConfig } from "@playwright/test";
import { findProgram } from "./programs.js";

const chromium = {
  launchOptions: {
    executablePath:
      process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome"),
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
    { name: "chromium", use: chromium, testIgnore: "proxy.spec.js" },
    { name: "proxy", use: chromium, testMatch: "proxy.spec.js" },
  ],
});

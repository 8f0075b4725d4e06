import { existsSync } from "node:fs";
import { defineConfig } from "@playwright/test";

const onPath = process.env.PATH.split(":")
  .flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => `${folder}/${name}`),
  )
  .find(existsSync);

export default defineConfig({
  outputDir: "../../test-results",
  workers: 1,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1360, height: 860 },
    launchOptions: { executablePath: process.env.CHROMIUM ?? onPath },
  },
});

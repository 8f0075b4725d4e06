// Checks each sample and starter on its own, as they all declare the same globals.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import ts from "typescript";

const tracked = (...patterns) =>
  execFileSync("git", ["ls-files", "-co", "--exclude-standard", ...patterns], { encoding: "utf8" })
    .trim()
    .split("\n");
const settings = JSON.parse(readFileSync("guest-sdk/js/starters/tsconfig.json", "utf8"));
const { options } = ts.convertCompilerOptionsFromJson(
  { ...settings.compilerOptions, skipDefaultLibCheck: true },
  ".",
);
const host = ts.createCompilerHost(options);

for (const file of tracked(
  "bots/*.[jt]s",
  "games/*.js",
  "benches/kernels/javascript/bot.js",
  "benches/twins/*.js",
  "guest-sdk/js/starters/*.[jt]s",
  "guest-sdk/js/runtime/*.js",
  ":!*_test.js",
)) {
  const problems = ts.getPreEmitDiagnostics(
    ts.createProgram([file, ...tracked("guest-sdk/js/types")], options, host),
  );
  process.stderr.write(ts.formatDiagnostics(problems, host));
  if (problems.length > 0) process.exitCode = 1;
}

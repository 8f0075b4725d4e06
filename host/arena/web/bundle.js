// Builds dist/, which is committed so that building the host needs no Node. `cargo xtask embed` runs it.
import { readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";
import { references } from "./reference.js";

const here = import.meta.dirname;
const sdk = `${here}/../../../guest-sdk`;

/** @type {(folder: string) => [name: string, text: string][]} */
const sourcesIn = (folder) =>
  readdirSync(`${sdk}/${folder}`)
    .filter((name) => /(?<!_test|^testing)\.([jt]s|py|c|cpp|rs|go|java)$/.test(name))
    .map((name) => [name, readFileSync(`${sdk}/${folder}/${name}`, "utf8")]);

/**
 * A starter's first lines point at files that only `sutda-host new` writes, and no test runs here.
 * @type {(text: string) => string}
 */
const forThePage = (text) =>
  text
    .replace(/ (sdk|sutda_host)\/[^"\n]*/, ' "Rules" describes its hooks.')
    .replace(/\n.*@ts-expect-error.*\n.*sdk\/node.*\n/, "")
    .replace(/\n#\[cfg\(test\)\][^]*/, "");
const starters = ["js", "python", "c", "rust", "go", "java"]
  .flatMap((language) => sourcesIn(`${language}/starters`))
  .map(([name, text]) => [name, forThePage(text)]);

await build({
  absWorkingDir: here,
  entryPoints: { app: "src/main.tsx", viewer: "src/standalone.tsx" },
  outdir: "dist",
  bundle: true,
  minify: true,
  target: ["es2022", "chrome123", "firefox120", "safari17.5"],
  define: {
    STARTERS: JSON.stringify(Object.fromEntries(starters)),
    REFERENCES: JSON.stringify(references(`${sdk}/js/types`)),
    PYTHON_SDK: JSON.stringify(Object.fromEntries(sourcesIn("python/sutda_host"))),
  },
});

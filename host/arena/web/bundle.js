// Builds dist/, which is committed so that building the host needs no Node. `cargo xtask embed` runs it.
import { readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";
import { references } from "./reference.js";

const here = import.meta.dirname;
const sdk = `${here}/../../../guest-sdk/js`;
const startersFolder = `${sdk}/starters`;
const starters = readdirSync(startersFolder)
  .filter((name) => /\.[jt]s$/.test(name))
  .map((name) => {
    // The first line points at files that only `sutda-host new` writes.
    const text = readFileSync(`${startersFolder}/${name}`, "utf8");
    return [name, text.replace(/ sdk\/.*/, ' "Rules" describes its hooks.')];
  });

await build({
  absWorkingDir: here,
  entryPoints: { app: "src/main.tsx", viewer: "src/standalone.tsx" },
  outdir: "dist",
  bundle: true,
  minify: true,
  target: ["es2022", "chrome123", "firefox120", "safari17.5"],
  define: {
    STARTERS: JSON.stringify(Object.fromEntries(starters)),
    REFERENCES: JSON.stringify(references(`${sdk}/types`)),
  },
});

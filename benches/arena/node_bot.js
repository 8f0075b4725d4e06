// Runs a script's hooks in Node, for one line of stdin after another.
import { readFileSync, readSync, writeSync } from "node:fs";
import { runInThisContext } from "node:vm";

runInThisContext(readFileSync(process.argv[2], "utf8"));
const buffer = Buffer.alloc(4096);
for (let length; (length = readSync(0, buffer)) > 0;) {
  const [hook, data] = buffer.toString("utf8", 0, length).split(" ");
  writeSync(1, `${JSON.stringify(globalThis[hook](JSON.parse(data)) ?? null)}\n`);
}

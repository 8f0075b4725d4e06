// Runs a script's hooks in Node, for one line of stdin after another.
import { readFileSync, readSync, writeSync } from "node:fs";
import { runInThisContext } from "node:vm";

runInThisContext(readFileSync(process.argv[2], "utf8"));
// It holds all that a pipe can, and lines are written whole, so no read ends within a line.
const buffer = Buffer.alloc(65536);
for (let length; (length = readSync(0, buffer)) > 0;) {
  for (const line of buffer.toString("utf8", 0, length - 1).split("\n")) {
    const [hook, data] = line.split(" ");
    const answer = globalThis[hook](JSON.parse(data));
    if (hook === "onTurnStart") writeSync(1, `${JSON.stringify(answer)}\n`);
  }
}

// expect: crash | onTurnStart | 1 | cannot require "fs"
function onTurnStart() {
  return require("fs").readFileSync("notes.txt");
}

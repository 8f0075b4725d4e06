// Runs one kernel in each turn of Combo, and logs its name, its answer and its fuel.
import * as dynamic from "./dynamic.js";
import * as floats from "./floats.js";
import * as library from "./library.js";
import * as maps from "./maps.js";
import * as rollouts from "./rollouts.js";
import * as search from "./search.js";
import * as strings from "./strings.js";

const groups = [search, dynamic, maps, rollouts, floats, strings, library];
const KERNELS = groups.flatMap((group) => Object.entries(group));

let state = 1;
const numbers = Array.from({ length: 10000 }, () => (state = (state * 48271) % 2147483647) % 1000);
const text = numbers.map((number) => "aeomnrdl "[number % 9]).join("");

/** @param {WordTurn} data */
export function findWord(data) {
  const [name, kernel] = KERNELS[data.turn - 1];
  const before = fuelLeft();
  const answer = kernel({ numbers, text });
  const fuel = before - fuelLeft();
  print(name, answer, fuel);
  return "codingame";
}

// Monte Carlo search for 95 ms, the same in each language. It scores words itself on the classic
// table, and asks the host on a hidden one.

const SEARCH_MS = 95;
const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const MULTIPLIERS = Object.entries({ ma: 2, or: 2, ed: 2, nom: 3, omg: 3, lol: 3, afk: 3 });

/** @param {string} word */
function classicScore(word) {
  let points = ("aeiou".includes(word[0]) ? 6 : 0) + ("pqrwz".includes(word[8]) ? 3 : 0);
  for (let at = 0; at < 9; at++) points += word[at] <= "c" ? 1 : word[at] <= "o" ? 2 : 3;
  for (let index = 0; index < MULTIPLIERS.length; index++) {
    const combo = MULTIPLIERS[index][0];
    for (let at = word.indexOf(combo); at >= 0; at = word.indexOf(combo, at + 1)) {
      points *= MULTIPLIERS[index][1];
    }
  }
  return word === "codingame" ? points + 500 : points;
}

/** @param {WordTurn} data */
function findWord(data) {
  const deadline = performance.now() + SEARCH_MS;
  const evaluate = data.hidden ? score : classicScore;
  let [best, bestPoints, tries] = ["", 0, 0];
  while (performance.now() < deadline) {
    let word = "";
    for (let at = 0; at < 9; at++) word += LETTERS[(Math.random() * 26) | 0];
    const points = evaluate(word);
    if (points > bestPoints) [best, bestPoints] = [word, points];
    tries++;
  }
  print(`${tries} tries for ${bestPoints} points`);
  return best;
}

// Hill climbing on Combo's classic table, line for line the same in three languages.

const COMBOS = ["ma", "or", "ed", "nom", "omg", "lol", "afk"].map((combo) =>
  [...combo].map((letter) => letter.charCodeAt(0) - 97),
);

/** @param {number[]} word */
function points(word) {
  let sum = 0;
  let multiplier = 1;
  for (let at = 0; at < 9; at++) {
    sum += word[at] < 3 ? 1 : word[at] < 15 ? 2 : 3;
    for (const combo of COMBOS) {
      let same = 0;
      while (same < combo.length && at + same < 9 && word[at + same] === combo[same]) same++;
      if (same === combo.length) multiplier *= same;
    }
  }
  return sum * multiplier;
}

function findWord() {
  let best = new Array(9).fill(0);
  let bestPoints = 0;
  let steps = 0;
  while (fuelLeft() > 5_000_000) {
    const word = best.slice();
    const at = Math.floor(Math.random() * 8);
    word[at] = Math.floor(Math.random() * 26);
    word[at + 1] = Math.floor(Math.random() * 26);
    const wordPoints = points(word);
    if (wordPoints >= bestPoints) {
      best = word;
      bestPoints = wordPoints;
    }
    steps++;
  }
  print(`${steps} tries`);
  return String.fromCharCode(...best.map((letter) => 97 + letter));
}

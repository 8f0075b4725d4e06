"""Monte Carlo search for 95 ms, the same in each language.

It scores words itself on the classic table, and asks the host on a hidden one.
"""

import random
import string
import time

from sutda_host.combo import TurnStart, score

SEARCH_SECONDS = 0.095
MULTIPLIERS = {"ma": 2, "or": 2, "ed": 2, "nom": 3, "omg": 3, "lol": 3, "afk": 3}
VALUES = {letter: 1 + (letter > "c") + (letter > "o") for letter in string.ascii_lowercase}


def classic_score(word: str) -> int:
    points = (
        sum(map(VALUES.__getitem__, word)) + 6 * (word[0] in "aeiou") + 3 * (word[8] in "pqrwz")
    )
    for combo, multiplier in MULTIPLIERS.items():
        if combo in word:
            points *= multiplier ** sum(word.startswith(combo, at) for at in range(9))
    return points + 500 * (word == "codingame")


def find_word(data: TurnStart) -> str:
    deadline = time.monotonic() + SEARCH_SECONDS
    evaluate = score if data.hidden else classic_score
    best, best_points, tries = "", 0, 0
    while time.monotonic() < deadline:
        word = "".join(random.choices(string.ascii_lowercase, k=9))
        points = evaluate(word)
        if points > best_points:
            best, best_points = word, points
        tries += 1
    print(f"{tries} tries for {best_points} points")
    return best

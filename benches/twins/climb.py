"""Hill climbing on Combo's classic table, line for line the same in three languages."""

from random import random

from sutda_host import fuel_left
from sutda_host.combo import TurnStart

COMBOS = [
    [ord(letter) - 97 for letter in combo]
    for combo in ["ma", "or", "ed", "nom", "omg", "lol", "afk"]
]


def points(word: list[int]) -> int:
    total, multiplier = 0, 1
    for at in range(9):
        total += 1 if word[at] < 3 else 2 if word[at] < 15 else 3
        for combo in COMBOS:
            same = 0
            while same < len(combo) and at + same < 9 and word[at + same] == combo[same]:
                same += 1
            if same == len(combo):
                multiplier *= same
    return total * multiplier


def find_word(_: TurnStart) -> str:
    best, best_points, steps = [0] * 9, 0, 0
    while fuel_left() > 5_000_000:
        word = best.copy()
        at = int(random() * 8)
        word[at] = int(random() * 26)
        word[at + 1] = int(random() * 26)
        word_points = points(word)
        if word_points >= best_points:
            best, best_points = word, word_points
        steps += 1
    print(f"{steps} tries")
    return "".join(chr(97 + letter) for letter in best)

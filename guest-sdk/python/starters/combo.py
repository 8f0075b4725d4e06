"""A Combo bot. sutda_host/combo.py has the hook and `score`."""

import random
import string

from sutda_host import fuel_left
from sutda_host.combo import TurnStart, score


def find_word(data: TurnStart) -> str:
    best, best_points = "zzzzzzzzz", 0
    # Change one letter at a time, and keep what helps. Each try costs a little over 100,000 fuel.
    while fuel_left() > 2_000_000:
        at = random.randrange(9)
        word = best[:at] + random.choice(string.ascii_lowercase) + best[at + 1 :]
        points = score(word)
        if points >= best_points:
            best, best_points = word, points
    print(best, "scores", best_points)
    return best

"""Its fuel is pinned in tests/e2e/revisions.rs, so it must never change."""

import random
import time
from collections import Counter

seen = Counter()


def on_turn_start(data):
    import colorsys

    seen[data.op_card] += 1
    print(colorsys.ONE_THIRD, seen.most_common(1), time.time(), {"call", "die"})
    return data.raise_to(random.randint(1, 3))

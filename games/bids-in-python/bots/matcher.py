"""Bids about what the prize is worth, and often one more."""

import random

from sutda_host.plugin import Json


def act(view: Json) -> Json:
    wanted = view["prize"] + random.randint(0, 1)
    return next((card for card in view["legal"] if card >= wanted), view["legal"][0])

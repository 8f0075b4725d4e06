"""Bids any card."""

import random

from sutda_host.plugin import Json


def act(view: Json) -> Json:
    return random.choice(view["legal"])

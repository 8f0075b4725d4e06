"""A bot for a plug-in game, whose rules say what a view and a move hold."""

import random

from sutda_host.plugin import Json


class Mine:
    """Each game starts with a fresh one. A plain function works too."""

    def act(self, view: Json) -> Json:
        # Many games list the legal moves. If yours does not, start from what this prints.
        if not isinstance(view, dict) or not view.get("legal"):
            print(view)
            return 0
        return random.choice(view["legal"])

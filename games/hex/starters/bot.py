"""A Hex bot. rules.md says what a view holds."""

import random

from sutda_host.plugin import Json


def act(view: Json) -> Json:
    size = view["size"]
    middle = (size - 1) / 2

    def remoteness(cell: int) -> float:
        row, column = divmod(cell, size)
        return float(abs(row - middle) + abs(column - middle)) + random.random()

    return min((move for move in view["legal"] if move != "swap"), key=remoteness)

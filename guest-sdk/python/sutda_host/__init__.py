"""What the host offers in every game. `print` reaches the log too.

These modules call into the host, so they run only in a game.
"""

from wit_world.imports import services  # type: ignore[import-not-found, unused-ignore]


def log(text: str) -> None:
    """Adds one entry to the bot's log. It costs less fuel than `print`."""
    services.log(text)


def fuel_left() -> int:
    """The fuel that the running hook may still spend. One unit is one nanosecond on the clock."""
    return int(services.fuel_left())

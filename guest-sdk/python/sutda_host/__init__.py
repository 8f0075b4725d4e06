"""What the host offers in every game. `print` reaches the log too.

These modules call into the host, so they run only inside a bot that `sutda-host build` has made.
"""

from wit_world.imports import services  # type: ignore[import-not-found]


def log(text: str) -> None:
    """Adds one entry to the bot's log. It costs less fuel than `print`."""
    services.log(text)


def fuel_left() -> int:
    """The fuel that the running hook may still spend. One unit is one nanosecond on the clock."""
    return int(services.fuel_left())

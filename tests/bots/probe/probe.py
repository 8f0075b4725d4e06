"""The same in each language: one round shows what a bot can see, and more rounds choose a fault."""

import random
import sys
import time

from sutda_host import fuel_left, log

# Made at the top level, where a snapshot would freeze it.
DRAWN = random.Random().random() + random.random()


def explode():
    raise ValueError("boom")


def on_game_start(data):
    import datetime

    if data.rounds == 2:
        explode()
    if data.rounds == 3:
        bytearray(100 << 20)
    if data.rounds == 4:
        on_game_start(data)
    fuel = fuel_left()
    time.sleep(0.05)
    print("spent", (fuel - fuel_left()) // 1_000_000)
    print("random", DRAWN)
    print("year", datetime.datetime.now().year, file=sys.stderr)
    log("logged")


def on_turn_start(data):
    return data.call()

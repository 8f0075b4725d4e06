"""The last steps before the runtime's memory is saved."""

import gc
import importlib
import site
import sys

from sutda_host.sutda import Turn, TurnStart

DEEPEST_CALLS = 5100
# Any other module is loaded when a bot imports it, on that game's fuel. None of these may keep a
# reading of the clock or a random number, except `random`, which each game seeds.
PRELOADED = """
    __future__ abc array bisect collections collections.abc contextlib copy csv dataclasses datetime
    encodings.ascii encodings.latin_1 encodings.utf_8_sig enum fractions functools heapq itertools
    json math operator os pathlib pickle random re statistics string struct time traceback typing
    warnings
"""
WARM_UP_CALLS = 100


def prepare_snapshot() -> None:
    for module in PRELOADED.split():
        importlib.import_module(module)
    site.setquit()
    sys.setrecursionlimit(DEEPEST_CALLS)
    _specialise_helpers()
    gc.collect()
    # Otherwise the first collection in each game would walk all of the standard library.
    gc.freeze()


def _specialise_helpers() -> None:
    """CPython rewrites a function once it has run a few times. Here that is paid for once."""
    for bet in [None, Turn("raise", 2)] * WARM_UP_CALLS:
        data = TurnStart((1, 2), 3, bet, 100, 100, 4)
        data.raise_to(data.odds() + data.wins())
        data.call()

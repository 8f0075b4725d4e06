"""Its planted hot function does three times the work of the cool one."""

from sutda_host.sutda import DIE


def cool_spot(state):
    for step in [7] * 300:
        state = (state * 31 + step) % 1009
    return state


def hot_spot(state):
    for step in [7] * 900:
        state = (state * 31 + step) % 1009
    return state


def on_turn_start(data):
    return data.call() if cool_spot(data.pot) + hot_spot(data.pot) > 0 else DIE

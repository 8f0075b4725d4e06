"""caller.js in Python. It uses none of our helpers, so CPython can run it too."""

from typing import Any

money = 0
won = 0


def strength(one: int, other: int) -> int:
    return 10 + min(one, other) if abs(one - other) == 10 else (one + other) % 10


def on_game_start(data: Any) -> None:
    global money
    money = data.my_money


def on_round_start(data: Any) -> None:
    global money
    money = data.my_money


def on_turn_start(data: Any) -> dict[str, object]:
    bet = data.op_turn_result
    if bet is None:
        return {"action": "raise" if money > 1 else "die", "money": 1}
    if bet.money > money or (strength(*data.my_cards) < 5 and bet.money > 1):
        return {"action": "die", "money": 1}
    return {"action": "call", "money": bet.money}


def on_round_end(data: Any) -> None:
    global won
    won += data.win == 1


def on_game_end(data: Any) -> int:
    return won

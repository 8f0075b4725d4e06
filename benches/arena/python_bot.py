"""Runs caller.py's hooks in CPython, for one line of stdin after another."""

import json
import sys
from types import SimpleNamespace

import caller

HOOKS = {
    "onGameStart": caller.on_game_start,
    "onRoundStart": caller.on_round_start,
    "onTurnStart": caller.on_turn_start,
    "onRoundEnd": caller.on_round_end,
    "onGameEnd": caller.on_game_end,
}
decode = json.JSONDecoder(object_hook=lambda fields: SimpleNamespace(**fields)).decode

for line in sys.stdin:
    hook, data = line.split(" ")
    answer = HOOKS[hook](decode(data))
    if hook == "onTurnStart":
        sys.stdout.write(json.dumps(answer) + "\n")
        sys.stdout.flush()

"""Connects wit/numfield.wit to the author's hooks."""

from typing import Any

from sutda_glue_author import Author, refuse
from sutda_host.numfield import Setup

author = Author(["priv_init", "initial_turn", "turn", "destroy"], ["initial_turn", "turn"])


def _bet(result: object) -> int:
    if type(result) is int and -(2**31) <= result < 2**31:
        return result
    refuse(result, "a bet must be an int from 0 to the highest legal bet")
    return 0


class Startup:
    def start(self) -> None:
        author.start()


class Hooks:
    def priv_init(self, s: Any) -> None:
        setup = Setup(s.max_steps, s.max_playable_number, s.step_bonus, s.opponents)
        author.call("priv_init", setup)

    def initial_turn(self) -> int:
        return _bet(author.call("initial_turn"))

    def turn(self, last_turns: list[int], scores: list[int], carry_over: int, turn_no: int) -> int:
        return _bet(author.call("turn", last_turns, scores, carry_over, turn_no))

    def destroy(self) -> None:
        author.call("destroy")

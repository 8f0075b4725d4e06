"""Connects wit/sutda.wit to the author's hooks."""

from typing import Any

from sutda_glue_author import Author, refuse
from sutda_host import sutda
from sutda_host.sutda import GameEnd, GameStart, RoundEnd, RoundStart, Turn, TurnStart
from wit_world.exports import hooks  # type: ignore[import-not-found]

# Any, because the names are only known to be the literal types' by their order in the WIT.
ACTIONS: Any = dict(zip(hooks.Action, ["raise", "call", "die"], strict=True))
WHO: Any = dict(zip(hooks.Who, ["me", "op"], strict=True))
RULES: Any = dict(zip(hooks.Rules, ["classic", "table-stakes"], strict=True))
ACTIONS_BY_NAME = {name: action for action, name in ACTIONS.items()}

author = Author(
    ["on_game_start", "on_round_start", "on_turn_start", "on_round_end", "on_game_end"],
    ["on_turn_start"],
)


def _turn(turn: Any) -> Turn:
    return Turn(ACTIONS[turn.action], turn.money)


def _move(result: object) -> Any:
    match result:
        case (str(action), money) | {"action": str(action), "money": money} if (
            action in ACTIONS_BY_NAME and type(money) is int and 0 <= money < 2**32
        ):
            return hooks.Turn(ACTIONS_BY_NAME[action], money)
    refuse(result, 'a move is Turn("raise", "call" or "die", a whole number of coins)')
    return hooks.Turn(hooks.Action.DIE, 1)


class Startup:
    def start(self) -> None:
        author.start()


class Hooks:
    def on_game_start(self, d: Any) -> None:
        sutda.rules_in_play = RULES[d.rules]
        author.call("on_game_start", GameStart(d.my_money, d.op_money, d.rounds, RULES[d.rules]))

    def on_round_start(self, d: Any) -> None:
        if "on_round_start" in author.hooks:
            first = WHO[d.who_first]
            data = RoundStart(d.round, d.my_money, d.op_money, d.my_cards, d.op_card, first)
            author.call("on_round_start", data)

    def on_turn_start(self, d: Any) -> Any:
        bet = d.op_turn_result and _turn(d.op_turn_result)
        data = TurnStart(d.my_cards, d.op_card, bet, d.my_money, d.op_money, d.pot)
        return _move(author.call("on_turn_start", data))

    def on_round_end(self, d: Any) -> None:
        if "on_round_end" in author.hooks:
            turn, who = _turn(d.last_turn_result), WHO[d.who_last]
            data = RoundEnd(d.win, turn, who, d.my_money, d.op_money, d.my_cards, d.op_cards)
            author.call("on_round_end", data)

    def on_game_end(self, d: Any) -> None:
        author.call("on_game_end", GameEnd(d.win, d.my_money, d.op_money))

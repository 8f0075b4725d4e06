"""Plays like level1, on the CPython that componentize-py brings."""

from wit_world.exports.hooks import Action, Turn


class Startup:
    def start(self):
        pass


class Hooks:
    def on_turn_start(self, data):
        bet = data.op_turn_result
        if bet is None:
            return Turn(Action.RAISE if data.my_money > 1 else Action.DIE, 1)
        return Turn(Action.CALL, bet.money) if bet.money <= data.my_money else Turn(Action.DIE, 1)

    def on_game_start(self, data):
        pass

    on_round_start = on_round_end = on_game_end = on_game_start

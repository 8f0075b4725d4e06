"""A Sutda bot. sutda_host/sutda.py has all five hooks and the helpers."""

from sutda_host.sutda import DIE, GameEnd, RoundEnd, Turn, TurnStart


class Mine:
    """Each game starts with a fresh one. Plain functions work too."""

    def __init__(self) -> None:
        self.rounds_won = 0

    def on_turn_start(self, data: TurnStart) -> Turn:
        # How many of the 17 unseen cards would leave the opponent with the worse hand.
        wins = data.wins()
        if wins >= 16:
            return data.raise_to(3)
        if wins >= 6:
            return data.call()
        return DIE

    def on_round_end(self, data: RoundEnd) -> None:
        self.rounds_won += data.win == 1

    def on_game_end(self, data: GameEnd) -> None:
        print(f"won {self.rounds_won} rounds")

"""One strategy in each language: bet on good hands, and call more against a frequent big bettor."""

from sutda_host import log
from sutda_host.sutda import DIE, RoundStart, Turn, TurnStart, name, rank


class Reference:
    def __init__(self) -> None:
        self.rounds = 0
        self.big_bets = 0

    def on_round_start(self, data: RoundStart) -> None:
        self.rounds += 1
        log(f"{name(data.my_cards)} has rank {rank(data.my_cards)}")

    def on_turn_start(self, data: TurnStart) -> Turn:
        wins, bet = data.wins(), data.standing_bet
        self.big_bets += bet > 1
        if wins >= 16:
            return data.raise_to(2 * bet + 8)
        if bet <= 1:
            return data.raise_to(4) if wins >= 12 else data.call()
        needed = 0.6 if 4 * self.big_bets > self.rounds else 0.8
        return data.call() if data.odds() > needed else DIE

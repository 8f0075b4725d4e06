"""A Numfield bot. sutda_host/numfield.py has all four hooks."""

from sutda_host.numfield import Setup


class Mine:
    """Each game starts with a fresh one. Plain functions work too."""

    def priv_init(self, setup: Setup) -> None:
        self.highest_bet = setup.max_playable_number

    def initial_turn(self) -> int:
        return 1

    def turn(self, last_turns: list[int], scores: list[int], carry_over: int, turn_no: int) -> int:
        # Index 0 of both lists is you. Outbid the lowest bet when the carry-over pays for it.
        lowest = min((bet for bet in last_turns[1:] if bet > 0), default=self.highest_bet)
        bet = lowest + 1 if carry_over > lowest else 1
        return min(bet, self.highest_bet, scores[0])

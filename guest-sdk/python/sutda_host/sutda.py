"""Sutda. Define these as functions, or as methods of one class; only `on_turn_start` is required.

    on_game_start(data: GameStart)
    on_round_start(data: RoundStart)
    on_turn_start(data: TurnStart) -> Turn
    on_round_end(data: RoundEnd)
    on_game_end(data: GameEnd)

In field names `op` is the opponent. wit/sutda.wit documents each field.
"""

from typing import Literal, NamedTuple

Cards = tuple[int, int]
"""Each from 1 to 20; 11 to 20 are second copies of 1 to 10. The opponent sees the first."""
Who = Literal["me", "op"]

rules_in_play: Literal["classic", "table-stakes"] = "classic"
"""The rules of this game, from `on_game_start` onwards."""

UNSEEN_CARDS = 17
_DECK = range(1, 21)
_GWANG = [(1, 3), (1, 8), (3, 8)]


def _rank(low: int, high: int) -> int:
    if (low, high) in _GWANG:
        return (20 + _GWANG.index((low, high))) * 1000
    if high - low == 10:
        return (9 + low) * 1000
    top_face = max((low - 1) % 10, (high - 1) % 10) + 1
    return (low + high) % 10 * 1000 + top_face * 20 + high


# Both tables are made when the runtime is built, so a look-up is all that a game pays for.
_RANKS = {(a, b): _rank(min(a, b), max(a, b)) for a in _DECK for b in _DECK if a != b}
_WINS = {
    hand: bytes(
        sum(
            mine > _RANKS[shown, card]
            for card in _DECK
            if shown in _DECK and card != shown and card not in hand
        )
        for shown in range(21)
    )
    for hand, mine in _RANKS.items()
}


def rank(cards: Cards) -> int:
    """Higher for the stronger hand."""
    return _RANKS[cards[0], cards[1]]


def name(cards: Cards) -> str:
    """Such as "9 kkeut"."""
    kind = rank(cards) // 1000
    if kind >= 20:
        return f"{min(cards)}-{max(cards)} gwang-ttaeng"
    return f"{kind - 9} ttaeng" if kind >= 10 else f"{kind} kkeut"


def wins(cards: Cards, op_card: int) -> int:
    """How many of the 17 unseen cards, as the opponent's second card, the hand would beat."""
    return _WINS[cards[0], cards[1]][op_card]


def odds(cards: Cards, op_card: int) -> float:
    """`wins` as a chance from 0 to 1."""
    return wins(cards, op_card) / UNSEEN_CARDS


class Turn(NamedTuple):
    """A move. A dict with these two keys is one too."""

    action: Literal["raise", "call", "die"]
    money: int


DIE = Turn("die", 1)


class GameStart(NamedTuple):
    my_money: int
    op_money: int
    rounds: int
    rules: Literal["classic", "table-stakes"]


class RoundStart(NamedTuple):
    round: int
    my_money: int
    op_money: int
    my_cards: Cards
    op_card: int
    who_first: Who


class TurnStart(NamedTuple):
    my_cards: Cards
    op_card: int
    op_turn_result: "Turn | None"
    my_money: int
    op_money: int
    pot: int

    @property
    def standing_bet(self) -> int:
        """What a call costs, or 0 when you open."""
        return self.op_turn_result.money if self.op_turn_result else 0

    def wins(self) -> int:
        return wins(self.my_cards, self.op_card)

    def odds(self) -> float:
        return odds(self.my_cards, self.op_card)

    def can_call(self) -> bool:
        """Whether there is a bet to call, and you can pay it."""
        return 0 < self.standing_bet <= self.my_money

    def can_raise(self) -> bool:
        """Whether you can raise and keep one coin back, which a later die needs."""
        return self.standing_bet + 1 < self.my_money

    def raise_to(self, money: float) -> Turn:
        """The legal raise nearest to `money` that keeps one coin back; failing that, `call`."""
        if not self.can_raise():
            return self.call()
        return Turn("raise", min(max(int(money), self.standing_bet + 1), self.my_money - 1))

    def call(self) -> Turn:
        """The cheapest way to stay in: a call, or a raise of 1 when opening; failing that, DIE.

        It bets the last coin unless a raise could follow, to which no answer would be legal.
        """
        if self.can_call():
            return Turn("call", self.standing_bet)
        is_safe_all_in = self.op_money <= 1 or rules_in_play == "table-stakes"
        can_open = self.can_raise() or (self.standing_bet == 0 and is_safe_all_in)
        return Turn("raise", 1) if can_open else DIE


class RoundEnd(NamedTuple):
    win: int
    last_turn_result: Turn
    who_last: Who
    my_money: int
    op_money: int
    my_cards: Cards
    op_cards: Cards


class GameEnd(NamedTuple):
    win: int
    my_money: int
    op_money: int

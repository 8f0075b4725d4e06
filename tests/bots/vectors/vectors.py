"""Logs what the SDK's helpers answer.

tests/e2e/vectors.rs fills in the situations and reads the log.
"""

from itertools import permutations

from sutda_host.sutda import DIE, Turn, TurnStart, name, rank

situations = "SITUATIONS"
DECK = range(1, 21)


def log_hand(cards):
    views = [TurnStart(cards, card, None, 1, 1, 0) for card in DECK if card not in cards]
    wins = " ".join(str(view.wins()) for view in views)
    odds = " ".join(str(round(view.odds() * 1e4)) for view in views)
    print(f"{rank(cards)} | {cards[0]} {cards[1]} | {name(cards)} | {wins} | {odds}")


def log_moves(bet, my_money, op_money, amount):
    data = TurnStart((1, 2), 3, Turn("raise", bet) if bet else None, my_money, op_money, bet)
    moves = [f"| {move.action} {move.money}" for move in (data.raise_to(amount), data.call(), DIE)]
    print(int(data.can_call()), int(data.can_raise()), *moves)


def on_game_start(data):
    for cards in permutations(DECK, 2):
        log_hand(cards)
    numbers = [int(number) for number in situations.split()]
    for start in range(0, len(numbers), 4):
        log_moves(*numbers[start : start + 4])


def on_turn_start(data):
    return DIE

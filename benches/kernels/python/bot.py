"""Runs one kernel in each turn of Combo, and logs its name, its answer and its fuel."""

from dynamic import edits, knapsack, rising, sieve
from floats import bodies, logistic, matrix
from inputs import make_input
from library import factorial, find, inserts, sort
from maps import pairs, table, trigrams
from rollouts import cards, playouts, race
from search import flood, minimax, queens, tour
from strings import palindromes, runs, words
from sutda_host import fuel_left
from sutda_host.combo import TurnStart

KERNELS = [
    *(minimax, flood, queens, tour),
    *(sieve, knapsack, edits, rising),
    *(pairs, table, trigrams),
    *(cards, race, playouts),
    *(bodies, matrix, logistic),
    *(words, runs, palindromes),
    *(sort, factorial, find, inserts),
]
INPUT = make_input()


def find_word(data: TurnStart) -> str:
    kernel = KERNELS[data.turn - 1]
    before = fuel_left()
    answer = kernel(INPUT)
    fuel = before - fuel_left()
    print(kernel.__name__, answer, fuel)
    return "codingame"

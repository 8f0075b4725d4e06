"""Run it with `python3 -m unittest`. sutda_host/testing.py stands in for the arena."""

import unittest

from sutda_host.combo import TurnStart, score
from sutda_host.testing import refuel

from bot import find_word


class Words(unittest.TestCase):
    def test_it_finds_a_better_word_than_the_one_that_it_starts_from(self):
        refuel(100_000_000)
        word = find_word(TurnStart(turn=1, time_ms=100, hidden=False))
        self.assertRegex(word, "^[a-z]{9}$")
        self.assertGreater(score(word), score("zzzzzzzzz"))

"""Run it with `python3 -m unittest`. sutda_host/testing.py stands in for the arena."""

import unittest

from bot import Mine


class Moves(unittest.TestCase):
    def test_it_makes_the_only_legal_move(self):
        self.assertEqual(Mine().act({"legal": [{"take": 2}]}), {"take": 2})

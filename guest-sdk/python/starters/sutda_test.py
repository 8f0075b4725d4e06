"""Run it with `python3 -m unittest`. sutda_host/testing.py stands in for the arena."""

import unittest

from sutda_host.sutda import DIE, Turn, TurnStart

from bot import Mine


class Moves(unittest.TestCase):
    def test_it_raises_with_the_best_hand_and_dies_with_the_worst(self):
        best = TurnStart((3, 8), op_card=5, op_turn_result=None, my_money=100, op_money=100, pot=0)
        self.assertEqual(Mine().on_turn_start(best), Turn("raise", 3))
        self.assertEqual(Mine().on_turn_start(best._replace(my_cards=(4, 6))), DIE)

"""Run it with `python3 -m unittest`. sutda_host/testing.py stands in for the arena."""

import unittest

from sutda_host.numfield import Setup

from bot import Mine


class Bets(unittest.TestCase):
    def test_it_outbids_the_lowest_bet_only_when_the_carry_over_pays_for_it(self):
        bot = Mine()
        bot.priv_init(Setup(max_steps=100, max_playable_number=10, step_bonus=1, opponents=3))
        self.assertEqual(bot.turn([1, 4, 2], [100, 100, 100], carry_over=9, turn_no=1), 3)
        self.assertEqual(bot.turn([1, 4, 2], [100, 100, 100], carry_over=0, turn_no=1), 1)

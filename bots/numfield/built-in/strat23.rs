//! Bets 2 and 3 by turns.

use sutda_sdk::numfield::{self, Bot, Setup};

#[derive(Default)]
struct Alternating {
    highest_bet: i32,
}

impl Bot for Alternating {
    fn priv_init(&mut self, setup: &Setup) {
        self.highest_bet = setup.max_playable_number;
    }

    fn initial_turn(&mut self) -> i32 {
        self.highest_bet.min(2)
    }

    fn turn(&mut self, _: &[i32], _: &[i32], _: i32, turn_no: u32) -> i32 {
        self.highest_bet.min(2 + turn_no as i32 % 2)
    }
}

numfield::export!(Alternating);

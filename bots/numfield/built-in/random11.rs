//! Bets from 1 to 11 at random.

use sutda_sdk::Random;
use sutda_sdk::numfield::{self, Bot, Setup};

#[derive(Default)]
struct Gambler {
    random: Random,
    choices: u32,
}

impl Bot for Gambler {
    fn priv_init(&mut self, setup: &Setup) {
        self.choices = setup.max_playable_number.min(11) as u32;
    }

    fn initial_turn(&mut self) -> i32 {
        1 + self.random.below(self.choices) as i32
    }

    fn turn(&mut self, _: &[i32], _: &[i32], _: i32, _: u32) -> i32 {
        self.initial_turn()
    }
}

numfield::export!(Gambler);

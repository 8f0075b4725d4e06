//! Bets 1 when the carry-over is above its average so far, and otherwise nothing.

use sutda_sdk::numfield::{self, Bot};

#[derive(Default)]
struct Nihilist {
    carried_in_all: i64,
}

impl Bot for Nihilist {
    fn initial_turn(&mut self) -> i32 {
        0
    }

    fn turn(&mut self, _: &[i32], _: &[i32], carry_over: i32, turn_no: u32) -> i32 {
        self.carried_in_all += i64::from(carry_over);
        i32::from(i64::from(carry_over) > self.carried_in_all / i64::from(turn_no))
    }
}

numfield::export!(Nihilist);

//! Its planted hot function does three times the work of the cool one.

use sutda_sdk::sutda::{Bot, Turn, TurnStart};

#[inline(never)]
fn cool_spot(state: u32) -> u32 {
    (0..3000).fold(state, |state, step| (state * 31 + step) % 1009)
}

#[inline(never)]
fn hot_spot(state: u32) -> u32 {
    (0..9000).fold(state, |state, step| (state * 31 + step) % 1009)
}

#[derive(Default)]
struct Hot;

impl Bot for Hot {
    fn on_turn_start(&mut self, data: &TurnStart) -> Turn {
        if cool_spot(data.pot) + hot_spot(data.pot) > 0 { data.call() } else { Turn::DIE }
    }
}

sutda_sdk::sutda::export!(Hot);

//! Opens with 1 and calls everything.

#[path = "shared/moves.rs"]
mod moves;

use sutda_sdk::sutda::{self, Bot, Turn, TurnStart};

#[derive(Default)]
struct Level1;

impl Bot for Level1 {
    fn on_turn_start(&mut self, data: &TurnStart) -> Turn {
        moves::call(data)
    }
}

sutda::export!(Level1);

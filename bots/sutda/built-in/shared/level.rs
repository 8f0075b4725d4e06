#[path = "moves.rs"]
mod moves;

use sutda_sdk::sutda::{Bot, Turn, TurnStart};

/// Bets big when the hand beats at least `STRONG` of the 17 unseen cards, and otherwise pays only 1.
#[derive(Default)]
pub struct Level<const STRONG: u8>;

impl<const STRONG: u8> Bot for Level<STRONG> {
    fn on_turn_start(&mut self, data: &TurnStart) -> Turn {
        match (data.wins() >= STRONG, data.standing_bet()) {
            (true, None) => moves::raise(data, 20),
            (true, Some(1)) => moves::raise(data, 21),
            (true, Some(_)) | (false, None | Some(1)) => moves::call(data),
            (false, Some(_)) => Turn::DIE,
        }
    }
}

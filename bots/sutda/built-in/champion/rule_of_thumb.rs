//! A table-stakes move for almost no fuel.

use sutda_sdk::sutda::{TurnStart, UNSEEN_CARDS};

use crate::model::spot::{Move, Spot};

/// A hand calls if no more cards beat it than this, times the share of the pot that is not the bet.
const LOSSES_TO_CALL: u32 = 10;

/// It `is_last_chance` if dying would lose the game for certain.
pub fn choose(data: &TurnStart, spot: Spot, is_last_chance: bool) -> Move {
    let losses = u32::from(UNSEEN_CARDS - data.wins());
    let raise = |coins: u32| match coins.min(spot.cap()) {
        coins if coins > spot.standing => Move::Raise(coins),
        _ => Move::Call,
    };
    match (spot.standing, losses) {
        (bet, 0) => raise(2 * bet + 6),
        (0 | 1, ..=3) => raise(3),
        (0, ..=12) => raise(1),
        (0, _) if is_last_chance => raise(1),
        (0, _) => Move::Die,
        _ if is_last_chance => Move::Call,
        (1, _) => Move::Call,
        // The higher the bet beside what dying loses, the fewer hands need call to deter a bluff.
        (bet, _) if losses * (data.pot + 1) <= LOSSES_TO_CALL * (data.pot - bet + 2) => Move::Call,
        _ => Move::Die,
    }
}

//! The SDK's moves, except that a built-in never opens with its last coin.

use sutda_sdk::sutda::{Turn, TurnStart};

fn is_last_coin(data: &TurnStart) -> bool {
    data.standing_bet().is_none() && data.my_money == 1
}

pub fn call(data: &TurnStart) -> Turn {
    if is_last_coin(data) { Turn::DIE } else { data.call() }
}

#[allow(dead_code, reason = "level1 never raises")]
pub fn raise(data: &TurnStart, money: u32) -> Turn {
    if is_last_coin(data) { Turn::DIE } else { data.raise(money) }
}

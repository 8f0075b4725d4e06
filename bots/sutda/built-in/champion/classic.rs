//! The classic rules, which need no search.
//!
//! Whoever holds more can force every die, and so wins. With equal stacks, any opening that keeps a
//! coin back can be forced out too. So the opener bets everything, and the other must call.

use sutda_sdk::sutda::{Action, Turn, TurnStart};

pub fn choose(data: &TurnStart) -> Turn {
    let unpayable = data.op_money.max(data.standing_bet().unwrap_or(0)) + 1;
    if unpayable <= data.my_money {
        Turn { action: Action::Raise, money: unpayable }
    } else if data.standing_bet().is_none() {
        Turn { action: Action::Raise, money: data.my_money }
    } else {
        data.call()
    }
}

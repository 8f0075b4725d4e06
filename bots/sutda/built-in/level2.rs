//! Bets 20 on a hand that beats 7 or more of the 17 unseen cards; otherwise pays only 1.

#[path = "shared/level.rs"]
mod level;

sutda_sdk::sutda::export!(level::Level<7>);

//! A table-stakes round as a game about the chance of winning, and the method that solves it.
//!
//! The bot and the program that writes its table share this, so it knows nothing of the SDK.

pub mod cfr;
pub mod matchup;
pub mod outlook;
pub mod per_hand;
pub mod spot;
pub mod tree;

use super::Hand;

//! Solves one round of table-stakes Sutda. docs/sutda-analysis.md gives the method and the result.
//!
//! [`solve`] runs counterfactual regret minimisation over a [`BettingTree`]. [`table`] packs the answer
//! for the built-in `solver`, which `cargo xtask solve` writes out, and [`quality`] measures it.
//!
//! [`champion`] and [`exploiter`] compute the tables of two bots that play to win the whole game.

mod cfr;
pub mod champion;
pub mod exploiter;
mod game;
#[path = "../../../bots/sutda/built-in/shared/layout.rs"]
pub mod layout;
mod round;
mod sample;

pub use cfr::solve;
pub use game::{BettingTree, Node, Strategy};
pub use round::{Quality, quality, table};

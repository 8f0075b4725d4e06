//! Solves one round of table-stakes Sutda. docs/sutda-analysis.md gives the method and the result.
//!
//! [`solve`] runs counterfactual regret minimisation over a [`BettingTree`]. [`table`] packs the answer
//! for the built-in `solver`, which `cargo xtask solve` writes out, and [`quality`] measures it.

mod cfr;
mod game;
#[path = "../../../bots/sutda/built-in/shared/layout.rs"]
pub mod layout;
mod round;

pub use cfr::solve;
pub use game::{BettingTree, Node, Strategy};
pub use round::{Quality, quality, table};

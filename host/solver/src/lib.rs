//! Solves one round of table-stakes Sutda. docs/strategy.md gives the method and the result.

mod cfr;
mod game;
#[path = "../../../bots/sutda/built-in/shared/layout.rs"]
pub mod layout;
mod round;

pub use cfr::solve;
pub use game::{BettingTree, Node, Strategy};
pub use round::{Quality, quality, table};

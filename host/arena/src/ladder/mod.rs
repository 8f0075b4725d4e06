//! The ladders: deciding which games to play, getting them played, and rating the results.
//!
//! The [`Scheduler`] keeps a [`Ledger`] of each board, asks the matchmaker for batches, and offers
//! them to a [`Queue`]. A [`BatchPlayer`], here or on a worker, plays and stores them.

mod board;
mod capacity;
mod dispatch;
mod games;
mod health;
mod ledger;
mod matchmaking;
mod player;
mod queue;
mod rating;
mod receipts;
mod scheduler;

pub use board::{Board, Leaderboard, Player};
pub use capacity::{batches_at_once, report_for_duty};
pub use ledger::Ledger;
pub use matchmaking::MOST_SEATS;
pub use player::{BatchPlayer, OnFailure};
pub use queue::{Queue, work_from_postgres};
pub use rating::{Published, Standings};
pub use receipts::{Receipt, Receipts};
pub use scheduler::Scheduler;

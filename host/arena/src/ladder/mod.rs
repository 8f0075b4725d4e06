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
mod pending;
mod player;
mod queue;
mod rating;
mod scheduler;

pub use board::{Board, Leaderboard, Player, Withdrawn};
pub use capacity::{batches_at_once, send_heartbeats};
pub use ledger::Ledger;
pub use matchmaking::MAX_SEATS;
pub use pending::{PendingSubmission, PendingSubmissions};
pub use player::{BatchPlayer, OnFailure};
pub use queue::{Queue, work_from_postgres};
pub use rating::{PublishedStandings, Standings};
pub use scheduler::Scheduler;

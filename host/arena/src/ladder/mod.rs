//! The ladders: deciding which games to play, getting them played, and rating the results.

mod board;
mod matchmaking;
mod player;
mod queue;
mod scheduler;

pub use board::{Board, Leaderboard, Player, Standings};
pub use matchmaking::MOST_SEATS;
pub use player::BatchPlayer;
pub use queue::{Queue, work_from_postgres};
pub use scheduler::Scheduler;

//! Matches and tournaments: who plays whom, playing in parallel, and what the results mean.
//!
//! It knows no game by name and runs no bot: a [`Runner`] is given a function that plays one [`Fixture`].

mod budget;
mod folder;
mod numbering;
mod plan;
mod results;
mod runner;
mod series;
mod sparring;
mod summary;
mod tally;

pub mod stats;

pub use budget::CpuBudget;
pub use folder::{Folder, FolderError, FolderGame, Manifest, TimeLimits, standings_csv};
pub use plan::{Entrant, LaterSeed, Plan, Schedule};
pub use results::{Progress, Results, VOIDS_TO_WITHDRAW};
pub use runner::{RunError, Runner};
pub use series::Fixture;
pub use sparring::{SparringGame, with_first_in};
pub use summary::{FaultExample, LeftOut, Pairing, Standing, Summary, VoidGame};

/// A seed that nobody can guess.
pub fn random_seed() -> sutda_rules::Seed {
    let mut bits = [0; 16];
    getrandom::fill(&mut bits).expect("the system has a source of randomness");
    sutda_rules::Seed::from_entropy(bits)
}

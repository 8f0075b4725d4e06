//! Matches and tournaments: who plays whom, playing in parallel, and what the results mean. It knows
//! no game by name and runs no bot.
//!
//! A [`Plan`] says which games there are, and each is a [`Fixture`] that follows from its number alone:
//!
//! ```
//! use sutda_league::{Entrant, Plan, Schedule};
//! use sutda_rules::Seed;
//!
//! let entrants = ["a", "b"].map(|name| Entrant { name: name.into(), ..Entrant::default() });
//! let plan = Plan {
//!     schedule: Schedule::Match(None),
//!     entrants: entrants.into(),
//!     games: 2,
//!     seats: 2,
//!     seed: Seed::new("7"),
//!     later_seeds: Vec::new(),
//! };
//! assert!(plan.fixtures().map(|game| game.seats).eq([[0, 1], [1, 0]]));
//! ```
//!
//! A [`Runner`] plays the plan through a function that it is given, and keeps each result in a
//! [`Folder`] if it has one. A [`Summary`] rates its [`Results`], with the help of [`stats`].

mod budget;
mod field;
mod folder;
mod fuel_note;
mod numbering;
mod plan;
mod results;
mod runner;
mod series;
mod sparring;
mod standing;
mod summary;
mod tally;

pub mod stats;
pub mod tuning;

pub use budget::CpuBudget;
pub use field::{FieldResult, Measure};
pub use folder::{
    Folder, FolderError, FolderGame, Manifest, TimeLimits, TuningFolder, standings_csv,
    standings_html,
};
pub use plan::{Entrant, LaterSeed, Plan, Schedule};
pub use results::{Progress, Results, VOIDS_TO_WITHDRAW};
pub use runner::{RunError, Runner};
pub use series::Fixture;
pub use sparring::{FieldGame, SparringGame, with_first_in};
pub use standing::{MeanScore, Standing};
pub use summary::{FaultExample, LeftOut, Pairing, Summary, VoidGame};

/// A seed that nobody can guess.
pub fn random_seed() -> sutda_rules::Seed {
    let mut bits = [0; 16];
    getrandom::fill(&mut bits).expect("the system has a source of randomness");
    sutda_rules::Seed::from_entropy(bits)
}

//! Finding the values of a bot's parameters with which it does best against a pool.
//!
//! [`search`] asks for games as [`Trial`]s and hears a [`Merit`] for each, so it runs no bot. Its answer
//! was chosen for doing well in those very games, and must be confirmed on others.

mod plot;
mod range;
mod search;
mod sweep;

use serde::{Deserialize, Serialize};
use sutda_rules::{GameResult, Params, Seed, StoredConditions};

pub use plot::plot;
pub use range::{Range, RangeError};
pub use search::{Found, Step, search};
pub use sweep::{Stop, Sweep};

use crate::{Entrant, Measure};

/// All that decides a tuning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Task {
    /// What the games are played under.
    pub conditions: StoredConditions,
    /// With the parameters that stay as they are.
    pub bot: Entrant,
    /// The pool.
    pub opponents: Vec<Entrant>,
    /// What to tune.
    pub ranges: Vec<Range>,
    /// The most that the search may play.
    pub games: u64,
    /// It decides the deals and the values that are tried.
    pub seed: Seed,
}

/// One game of a search.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trial {
    /// All of the bot's.
    pub params: Params,
    /// From 0. Trials on one deal differ only in their parameters: see [`crate::FieldGame`].
    pub deal: u64,
}

/// How well the bot did in one trial.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Merit {
    /// By the game's [`Measure`].
    pub value: f64,
    /// Its score less the opponent's. It guides a bot that wins, or loses, whatever its values.
    pub margin: i64,
    /// Whether the bot had a fault.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub faulted: bool,
}

impl Merit {
    /// Of `seat`, in a game of two.
    pub fn of(measure: Measure, result: &GameResult, seat: usize) -> Merit {
        let margin = result.scores[seat] - result.scores[1 - seat];
        Merit {
            value: measure.of_game(result, seat),
            margin,
            faulted: result.fault_of(seat).is_some(),
        }
    }
}

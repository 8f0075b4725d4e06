//! How much of a contest's time one bot may take.

use std::time::Duration;

use sutda_rules::quantity;

/// Over this many games a budget doubles, so that a long contest of quick games never uses it up.
const GAMES_TO_DOUBLE: f64 = 1800.0;

/// The CPU time that a bot may use before its first game ends. It grows with each game: 30 minutes
/// by a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CpuBudget(pub Duration);

impl CpuBudget {
    /// Whether a bot that has used `spent` in `games` is past its budget.
    pub fn is_exceeded(self, spent: Duration, games: u64) -> bool {
        spent.as_secs_f64() > self.seconds_after(games)
    }

    /// Why such a bot is out, to follow "for".
    pub fn complaint(self, spent: Duration, games: u64) -> String {
        format!(
            "using {:.1} s of CPU time in {}, where its budget was {:.1} s",
            spent.as_secs_f64(),
            quantity::counted(games, "game"),
            self.seconds_after(games)
        )
    }

    fn seconds_after(self, games: u64) -> f64 {
        self.0.as_secs_f64() * (1.0 + games as f64 / GAMES_TO_DOUBLE)
    }
}

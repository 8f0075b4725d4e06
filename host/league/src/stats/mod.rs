//! Intervals, ratings and the sequential test. docs/tournaments.md explains the choices.

mod groups;
mod interval;
mod marks;
mod rating;
mod sprt;

use std::cmp::Ordering;
use std::iter::Sum;

pub use groups::Groups;
pub(crate) use interval::student_95;
pub use interval::{mean_interval, win_rate_interval};
pub use marks::against_marks;
pub use rating::{Meeting, Rating, log_strengths, ranks, ratings};
pub use sprt::{Pentanomial, Sprt, SprtResult, Verdict};

/// Games on the same deals are not independent, so spread is measured between clusters of deals.
/// There are only so many clusters, which keeps memory flat.
pub type Cluster = u8;

/// The cluster of a deal. Each of the first 256 deals has its own.
pub fn cluster_of(deal: u64) -> Cluster {
    deal as Cluster
}

/// How many games in a row are played on the same deals, and so make one sample.
pub fn games_per_deal(seats: usize) -> u64 {
    if seats == 2 { 2 } else { 1 }
}

/// How many of one player's pairwise results a sample holds, which [`ratings`] must be told.
pub fn results_per_sample(seats: usize) -> u64 {
    games_per_deal(seats) * (seats as u64 - 1)
}

/// Results from one side's point of view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Score {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Score {
    /// Counts one game, given how our score compared with theirs.
    pub fn add(&mut self, result: Ordering) {
        match result {
            Ordering::Greater => self.wins += 1,
            Ordering::Equal => self.draws += 1,
            Ordering::Less => self.losses += 1,
        }
    }

    /// All three together.
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// A draw is half a win.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The same games from the other side.
    pub fn reversed(self) -> Score {
        Score { wins: self.losses, draws: self.draws, losses: self.wins }
    }
}

impl std::ops::AddAssign for Score {
    fn add_assign(&mut self, other: Score) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Score>>(scores: I) -> Score {
        let mut total = Score::default();
        scores.for_each(|score| total += score);
        total
    }
}

/// Rounded figures are the same on every machine, whatever its last digit of `exp`.
pub fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    // Adding zero turns -0.0 into 0.0.
    (value * scale).round() / scale + 0.0
}

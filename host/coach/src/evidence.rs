//! Sums the findings of one kind, and decides whether they amount to a leak.

use std::collections::BTreeMap;

use crate::habits::{Habit, Habits};
use crate::review::Finding;
use crate::{Example, LeakKind};

/// How far above 0, in standard errors, a gain must be before it is put down to more than chance.
/// A report makes some dozens of these comparisons, so the usual 2 would raise false alarms.
const STANDARD_ERRORS: f64 = 3.0;

#[derive(Default)]
pub struct Evidence {
    pub rounds: u64,
    pub has_estimates: bool,
    coins: f64,
    squares: f64,
    /// By habit and by the strength band of the opponent's hand.
    depends: BTreeMap<(Habit, usize), f64>,
    pub example: Option<(Merit, Example)>,
}

/// How well a round shows a leak: by its cost, and then by how plain the mistake was.
pub type Merit = (f64, u8);

impl Evidence {
    pub fn add(
        &mut self,
        finding: Finding,
        wins: u8,
        op_band: usize,
        example: impl FnOnce() -> Example,
    ) {
        self.rounds += 1;
        self.has_estimates |= !finding.exact;
        self.coins += finding.coins;
        self.squares += finding.coins * finding.coins;
        for (habit, coins) in finding.depends {
            *self.depends.entry((habit, op_band)).or_default() += coins;
        }
        let merit = (finding.coins, wins);
        if self.example.as_ref().is_none_or(|(best, _)| merit > *best) {
            self.example = Some((merit, example()));
        }
    }

    /// The cost over all games, unless these moves lost nothing or may have lost only by chance.
    pub fn cost(&self, kind: LeakKind, habits: &Habits) -> Option<f64> {
        let depends = self.depends.iter();
        let cost = self.coins
            + depends.map(|(&(habit, band), coins)| coins * habits.share(habit, band)).sum::<f64>();
        // If the alternative were no better, the root of the squares would be the sum's error.
        let chance = if kind.needs_proof() { STANDARD_ERRORS * self.squares.sqrt() } else { 0.0 };
        (cost > chance).then_some(cost)
    }
}

//! Separates the cards from the play.
//!
//! Deals are sorted by the strength of the bot's hand and by whether it is the better one. How often
//! each sort comes up is known exactly, so luck is the surplus of each sort times the bot's own
//! average result with it.

use std::sync::LazyLock;

use sutda_cards::{Card, Hand, UNSEEN_CARDS};

use crate::bands::{self, STRENGTHS};
use crate::report::average;
use crate::view::View;

/// By strength band, then behind or ahead.
type BySort<T> = [[T; 2]; STRENGTHS.len()];

static CHANCES: LazyLock<BySort<f64>> = LazyLock::new(|| {
    let mut deals = BySort::<u32>::default();
    for hand in Hand::all() {
        for op_card in Card::all().filter(|&card| !hand.holds(card)) {
            let wins = hand.wins_against(op_card);
            let [behind, ahead] = &mut deals[bands::strength(wins)];
            *behind += u32::from(UNSEEN_CARDS - wins);
            *ahead += u32::from(wins);
        }
    }
    let all: u32 = deals.as_flattened().iter().sum();
    deals.map(|band| band.map(|count| f64::from(count) / f64::from(all)))
});

#[derive(Clone, Copy, Default)]
struct Sort {
    rounds: u64,
    coins: i64,
}

#[derive(Default)]
pub struct Luck(BySort<Sort>);

impl Luck {
    pub fn watch(&mut self, view: &View) {
        let sort = &mut self.0[bands::strength(view.wins)][usize::from(view.ahead())];
        sort.rounds += 1;
        sort.coins += view.result;
    }

    /// What the cards were worth over all the rounds watched.
    pub fn coins(&self) -> f64 {
        let sorts = self.0.as_flattened();
        let rounds: u64 = sorts.iter().map(|sort| sort.rounds).sum();
        let worth = |(sort, chance): (&Sort, &f64)| {
            (sort.rounds as f64 - rounds as f64 * chance) * average(sort.coins as f64, sort.rounds)
        };
        sorts.iter().zip(CHANCES.as_flattened()).map(worth).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_of_all_deals_are_ahead() {
        let ahead: f64 = CHANCES.iter().map(|[_, ahead]| ahead).sum();
        assert!((ahead - 0.5).abs() < 1e-12, "{ahead}");
    }
}

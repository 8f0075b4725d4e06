//! The table of the built-in `champion`: the chance of winning by lead and rounds left.
//!
//! Each row comes from solving one round whose payoffs are the row before.

#[path = "../../../bots/sutda/built-in/champion/model/mod.rs"]
pub mod model;

use model::cfr::Cfr;
use model::matchup::Matchup;
use model::outlook::{Outlook, ROWS, STAKE, decisive_lead};
use model::per_hand::PerHand;
use model::spot::Spot;
use model::tree::Tree;
use rayon::prelude::*;
use sutda_cards::Hand;

use crate::sample;

const STEPS: u32 = 100;

/// The whole table.
pub fn table() -> Vec<u8> {
    (0..ROWS).fold(Vec::new(), |mut table, rounds_left| {
        table.extend(row(&table, rounds_left));
        table
    })
}

/// One row, from a `table` that has those before it.
pub fn row(table: &[u8], rounds_left: u32) -> Vec<u8> {
    let matchups = Vec::from_iter(sample::open_cards(rounds_left).into_iter().map(Matchup::new));
    let chance = |money: u32| {
        if money.abs_diff(STAKE) >= decisive_lead(STAKE, rounds_left) {
            return f64::from(money > STAKE);
        }
        let Some(rounds_after) = rounds_left.checked_sub(1) else { return 0.5 };
        let outlook = Outlook::new(table, STAKE, rounds_after);
        let tree = Tree::new(Spot::opening([money, 2 * STAKE - money]), None, &outlook);
        let gains = matchups.iter().map(|matchup| f64::from(openers_gain(&tree, matchup)));
        tree.par + gains.sum::<f64>() / matchups.len() as f64
    };
    let chances: Vec<_> = (0..=2 * STAKE).into_par_iter().map(chance).collect();
    // Where the chance is nearly flat, a solution's error could make a coin seem worth losing.
    let rising = chances.into_iter().scan(0.0, |highest: &mut f64, chance| {
        *highest = chance.clamp(*highest, 1.0);
        Some(*highest as f32)
    });
    rising.flat_map(f32::to_le_bytes).collect()
}

fn openers_gain(tree: &Tree, matchup: &Matchup) -> f32 {
    let mut cfr = Cfr::new(tree, matchup, [PerHand::all(1.0); 2], Vec::new());
    (0..STEPS).for_each(|_| cfr.step());
    cfr.movers_gain()
}

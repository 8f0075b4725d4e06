//! CFR+ (Tammelin, 2014) over a [`Tree`], for all hands at once.
//!
//! A *range* is each hand's chance of having played as a seat has so far.

use std::ops::Range;

use super::matchup::Matchup;
use super::per_hand::PerHand;
use super::tree::{End, Next, Tree};

/// The least regret, so that a choice's regrets never add up to 0.
const LEAST_REGRET: f32 = 1e-13;
/// A move that the other seat makes less often than this is not followed.
const NEGLIGIBLE: f32 = 1e-6;

/// What is known about one branch.
#[derive(Clone, Copy)]
struct Learnt {
    regret: PerHand,
    /// How often the current strategy takes it.
    chance: PerHand,
    /// What it was worth to the mover in the last step.
    value: PerHand,
    /// The weighted sum of `chance` over all steps.
    total: PerHand,
}

/// A solution in progress.
pub struct Cfr<'a> {
    tree: &'a Tree,
    matchup: &'a Matchup,
    ranges: [PerHand; 2],
    learnt: Vec<Learnt>,
    /// The branches for which `total` is kept.
    averaged: Vec<usize>,
    steps: u32,
    total_weight: f32,
    total_value: f32,
}

impl<'a> Cfr<'a> {
    /// `ranges` are the seats' at the root. [`Cfr::chances`] will be known for the `averaged`
    /// branches, each of which must be of its seat's first choice.
    pub fn new(
        tree: &'a Tree,
        matchup: &'a Matchup,
        ranges: [PerHand; 2],
        averaged: Vec<usize>,
    ) -> Cfr<'a> {
        let zero = PerHand::ZERO;
        let nothing = Learnt { regret: zero, chance: zero, value: zero, total: zero };
        let mut learnt = vec![nothing; tree.branches.len()];
        let choices = tree.branches.iter().filter_map(|branch| match &branch.next {
            Next::Choice(choice) => Some(choice),
            Next::End(_) => None,
        });
        for choice in choices.chain([&tree.root]) {
            for branch in &mut learnt[choice.clone()] {
                branch.chance = PerHand::all(1.0 / choice.len() as f32);
            }
        }
        let (total_weight, total_value) = (0.0, 0.0);
        Cfr { tree, matchup, ranges, learnt, averaged, steps: 0, total_weight, total_value }
    }

    /// Improves each seat's strategy once.
    #[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
    pub fn step(&mut self) {
        let Tree { mover, ref root, .. } = *self.tree;
        let ranges = self.ranges;
        self.at_their_choice(1 - mover, root, &ranges[mover]);
        let values = self.at_my_choice(mover, root, &ranges[1 - mover]);

        // The first steps are wild, and a cube forgets them soon.
        self.steps += 1;
        let step = self.steps as f32;
        let weight = step * step * step;
        self.total_weight += weight;
        self.total_value += weight * self.matchup.cards_in(values * ranges[mover]);
        for &branch in &self.averaged {
            let learnt = &mut self.learnt[branch];
            learnt.total = learnt.total + learnt.chance * weight;
        }
    }

    /// How often each hand takes this branch in the average strategy, which nears an equilibrium.
    pub fn chances(&self, branch: usize) -> PerHand {
        self.learnt[branch].total * self.total_weight.recip()
    }

    /// How much the root's mover gains in its chance of winning, on average over the deals.
    #[allow(dead_code, reason = "only the program that writes the table asks")]
    pub fn movers_gain(&self) -> f32 {
        let deals = self.matchup.cards_in(self.ranges[0] * self.matchup.met(self.ranges[1]));
        self.total_value / self.total_weight / deals
    }

    /// What each of my hands makes, summed over the other seat's `range`. So do the next two.
    #[inline(always)]
    fn at_end(&self, me: usize, end: End, range: PerHand) -> PerHand {
        let mine = |payoff: f32| if me == 0 { payoff } else { -payoff };
        let met = self.matchup.met(range);
        match end {
            End::Payoff(payoff) => met * mine(payoff),
            End::Showdown(payoffs) => {
                let swing = payoffs[0] - payoffs[1];
                met * mine(payoffs[1 - me]) + self.matchup.beaten(me, range) * swing
            }
        }
    }

    #[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
    fn at_their_choice(&mut self, me: usize, choice: &Range<usize>, range: &PerHand) -> PerHand {
        let mut total = PerHand::ZERO;
        for at in choice.clone() {
            let range = *range * self.learnt[at].chance;
            if range.sum() > NEGLIGIBLE {
                let value = match &self.tree.branches[at].next {
                    Next::End(end) => self.at_end(me, *end, range),
                    Next::Choice(answers) => self.at_my_choice(me, answers, &range),
                };
                total = total + value;
            }
        }
        total
    }

    #[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
    fn at_my_choice(&mut self, me: usize, choice: &Range<usize>, range: &PerHand) -> PerHand {
        let mut expected = PerHand::ZERO;
        for at in choice.clone() {
            let value = match &self.tree.branches[at].next {
                Next::End(end) => self.at_end(me, *end, *range),
                Next::Choice(answers) => self.at_their_choice(me, answers, range),
            };
            self.learnt[at].value = value;
            expected = expected + value * self.learnt[at].chance;
        }

        let branches = &mut self.learnt[choice.clone()];
        let mut regrets = PerHand::ZERO;
        for branch in branches.iter_mut() {
            branch.regret = (branch.regret + (branch.value - expected)).at_least(LEAST_REGRET);
            regrets = regrets + branch.regret;
        }
        let share = regrets.inverse();
        for branch in branches {
            branch.chance = branch.regret * share;
        }
        expected
    }
}

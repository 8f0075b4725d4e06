//! How a game ended, without its rounds.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::{Fault, Moves, Usage};

/// What runs and arenas keep of each game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameResult {
    /// By seat. Higher is better.
    pub scores: Vec<i64>,
    /// Each seat that had a fault, in order, with its first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<(usize, Fault)>,
    /// The seats that were [short of fuel](Usage::was_short_of_fuel). Only runs keep this.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub short_of_fuel: Vec<usize>,
    /// `None` if they were not asked for, or the release that stored the game kept none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<Moves>,
}

/// A game that has just been played, for callers that need no [`crate::Record`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// How it ended.
    pub result: GameResult,
    /// What each seat spent.
    pub usage: Vec<Usage>,
}

impl GameResult {
    /// Both are by seat. It has no moves.
    pub fn new(scores: Vec<i64>, faults: impl IntoIterator<Item = Option<Fault>>) -> GameResult {
        let faults =
            faults.into_iter().enumerate().filter_map(|(seat, fault)| Some((seat, fault?)));
        GameResult { scores, faults: faults.collect(), ..GameResult::default() }
    }

    /// That seat's first fault.
    pub fn fault_of(&self, seat: usize) -> Option<&Fault> {
        self.faults.iter().find(|(faulty, _)| *faulty == seat).map(|(_, fault)| fault)
    }

    /// How a seat compares with the best of the others: `Greater` is sole first place, and `Equal`
    /// is shared first place.
    pub fn against_best(&self, seat: usize) -> Ordering {
        let others = self.scores.iter().enumerate().filter(|(other, _)| *other != seat);
        others.map(|(_, theirs)| self.scores[seat].cmp(theirs)).min().unwrap_or(Ordering::Greater)
    }

    /// Each two players, the lower number first, and how that one compares with the other.
    /// `player_in` gives the number of whoever had a seat.
    pub fn pairwise(
        &self,
        player_in: impl Fn(usize) -> usize + Copy,
    ) -> impl Iterator<Item = ([usize; 2], Ordering)> {
        let scores = move || {
            self.scores.iter().enumerate().map(move |(seat, score)| (player_in(seat), score))
        };
        scores().flat_map(move |(one, ours)| {
            let higher = scores().filter(move |(other, _)| one < *other);
            higher.map(move |(other, theirs)| ([one, other], ours.cmp(theirs)))
        })
    }
}

/// Each score's rank: 1 is best, and equal scores share a rank.
///
/// ```
/// assert_eq!(sutda_rules::ranks(&[5, 9, 5, 1]), [2, 1, 2, 4]);
/// ```
pub fn ranks(scores: &[i64]) -> Vec<u32> {
    scores
        .iter()
        .map(|score| 1 + scores.iter().filter(|other| *other > score).count() as u32)
        .collect()
}

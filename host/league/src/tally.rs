//! What one series' games add up to, in memory that does not grow with their number.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sutda_rules::{Fault, FaultKind, GameResult, Void};

use crate::stats::{Cluster, Pentanomial, Score, cluster_of};
use crate::{Measure, Schedule};

/// How one game ended, by seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Ending {
    Played(GameResult),
    Void {
        void: Void,
        /// The culprit, who stays to blame whichever series a later run has.
        by: crate::Entrant,
    },
}

pub(crate) struct Faults {
    pub count: u64,
    pub first_game: u64,
    pub first: Fault,
}

/// One entrant's games on some deals.
#[derive(Clone, Copy, Default)]
pub(crate) struct Showing {
    /// A win is sole first place, and a draw is shared first place.
    pub results: Score,
    pub score_sum: f64,
    pub short_of_fuel: u64,
}

impl std::ops::AddAssign for Showing {
    fn add_assign(&mut self, other: Showing) {
        self.results += other.results;
        self.score_sum += other.score_sum;
        self.short_of_fuel += other.short_of_fuel;
    }
}

#[derive(Default)]
pub(crate) struct Tally {
    /// Games with a result.
    pub games: u64,
    /// For each two entrants, the lower-numbered one's results against the other.
    pub meetings: BTreeMap<(u32, u32, Cluster), Score>,
    pub showings: BTreeMap<(u32, Cluster), Showing>,
    pub faults: BTreeMap<(usize, FaultKind), Faults>,
    /// Of the lower-numbered entrant, in a series of two or against a field.
    pub pairs: Pentanomial,
    /// The deal whose first game is in, with that entrant's score and result.
    half_a_pair: Option<(u64, (i64, Ordering))>,
}

impl Tally {
    pub fn add(
        &mut self,
        schedule: Schedule,
        game: u64,
        sample: u64,
        seats: &[usize],
        ending: &Ending,
    ) {
        let Ending::Played(result) = ending else { return };
        let cluster = cluster_of(sample);
        self.games += 1;
        for ([one, other], comparison) in result.pairwise(|seat| seats[seat]) {
            self.meetings.entry((one as u32, other as u32, cluster)).or_default().add(comparison);
        }
        if let &[one, other] = seats {
            self.add_to_pair(schedule, game / 2, result, usize::from(other < one));
        }
        for (seat, &entrant) in seats.iter().enumerate() {
            let showing = self.showings.entry((entrant as u32, cluster)).or_default();
            showing.results.add(result.against_best(seat));
            showing.score_sum += result.scores[seat] as f64;
            showing.short_of_fuel += u64::from(result.short_of_fuel.contains(&seat));
        }
        for (seat, fault) in &result.faults {
            let first = || Faults { count: 0, first_game: game, first: fault.clone() };
            self.faults.entry((seats[*seat], fault.kind)).or_insert_with(first).count += 1;
        }
    }

    /// `seat` is that of the lower-numbered entrant.
    fn add_to_pair(&mut self, schedule: Schedule, deal: u64, result: &GameResult, seat: usize) {
        let now = (result.scores[seat], result.against_best(seat));
        let Some((_, then)) = self.half_a_pair.replace((deal, now)).filter(|half| half.0 == deal)
        else {
            return;
        };
        let above_level = match schedule {
            Schedule::Field(Measure::Score, _) => 2 * then.0.cmp(&now.0) as i8,
            Schedule::Field(Measure::Points, _) => then.1 as i8 - now.1 as i8,
            _ => then.1 as i8 + now.1 as i8,
        };
        self.pairs.0[(2 + above_level) as usize] += 1;
    }
}

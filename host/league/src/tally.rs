//! What one series' games add up to, in memory that does not grow with their number.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sutda_rules::{Fault, FaultKind, GameResult, Void};

use crate::field::Gaps;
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
    /// Against a field: by a deal's place in its cycle, which decides the opponent and the seat.
    pub gaps: BTreeMap<u64, Gaps>,
    half_a_pair: Option<Half>,
}

/// How that entrant, or its rival, did in one game of a deal.
#[derive(Clone, Copy)]
struct Half {
    deal: u64,
    value: f64,
}

impl Tally {
    pub fn add(
        &mut self,
        schedule: Schedule,
        game: u64,
        games_per_sample: u64,
        seats: &[usize],
        ending: &Ending,
    ) {
        let Ending::Played(result) = ending else { return };
        let cluster = cluster_of(game / games_per_sample);
        self.games += 1;
        for ([one, other], comparison) in result.pairwise(|seat| seats[seat]) {
            self.meetings.entry((one as u32, other as u32, cluster)).or_default().add(comparison);
        }
        if let &[one, other] = seats {
            let measure =
                if let Schedule::Field(measure, _) = schedule { measure } else { Measure::Points };
            let half =
                Half { deal: game / 2, value: measure.of_game(result, usize::from(other < one)) };
            if let Some(first) =
                self.half_a_pair.replace(half).filter(|first| first.deal == half.deal)
            {
                self.add_pair(schedule, game % games_per_sample / 2, [first.value, half.value]);
            }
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

    fn add_pair(&mut self, schedule: Schedule, place: u64, [first, second]: [f64; 2]) {
        let points = match schedule {
            Schedule::Field(Measure::Score, _) => f64::from(first.total_cmp(&second) as i8 + 1),
            Schedule::Field(Measure::Points, _) => first + (1.0 - second),
            _ => first + second,
        };
        self.pairs.0[(2.0 * points) as usize] += 1;
        if let Schedule::Field(..) = schedule {
            self.gaps.entry(place).or_default().add([first, second]);
        }
    }
}

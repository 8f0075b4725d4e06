//! What a run is to play.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sutda_rules::{Params, Seed};

use crate::Measure;
use crate::series::{Fixture, Series};
use crate::stats::Sprt;

/// A bot as a run knows it. Results belong to the name, the hash and the parameters together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Entrant {
    /// Unique in the run.
    pub name: String,
    /// The hash of its file.
    pub sha256: String,
    /// What it is given as its environment.
    #[serde(default, skip_serializing_if = "Params::is_empty")]
    pub params: Params,
}

/// Who meets whom.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Schedule {
    /// Two entrants, perhaps only until the test has a verdict.
    Match(Option<Sprt>),
    /// Everyone meets everyone.
    RoundRobin,
    /// Everyone meets up to this many others, drawn by lot, so that the games grow only as the field does.
    /// At larger tables it is a round robin.
    Sample(usize),
    /// This entrant meets each of the others.
    Gauntlet(usize),
    /// The first two entrants play the same games against the others, perhaps only until the test has
    /// a verdict.
    Field(Measure, Option<Sprt>),
}

impl Schedule {
    /// The entrant that the run is about, if there is one.
    pub fn subject(self) -> Option<usize> {
        match self {
            Schedule::Match(_) | Schedule::Field(..) => Some(0),
            Schedule::Gauntlet(subject) => Some(subject),
            Schedule::RoundRobin | Schedule::Sample(_) => None,
        }
    }

    /// Whether it compares the first two entrants, so that their order matters.
    pub(crate) fn is_comparison(self) -> bool {
        matches!(self, Schedule::Match(_) | Schedule::Field(..))
    }
}

/// Deals for bots that joined a run after its earlier deals could have been seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LaterSeed {
    /// It was drawn when they joined.
    pub seed: Seed,
    /// Who joined.
    pub entrants: Vec<Entrant>,
}

/// All that decides which games a run has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Who meets whom.
    #[serde(rename = "format")]
    pub schedule: Schedule,
    /// Everything else refers to these by position.
    pub entrants: Vec<Entrant>,
    /// For each pairing. Where tables are drawn, the average.
    pub games: u64,
    /// At one table, if there are that many entrants.
    pub seats: usize,
    /// The seeds of the first entrants' games come from it.
    pub seed: Seed,
    /// Oldest first. A series takes the seed of whichever member joined last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub later_seeds: Vec<LaterSeed>,
}

impl Plan {
    /// The run's games without those of `withdrawn`, in an order that no order of arguments changes.
    pub(crate) fn series(&self, withdrawn: &[usize]) -> Vec<Series> {
        let mut field: Vec<_> =
            (0..self.entrants.len()).filter(|e| !withdrawn.contains(e)).collect();
        let champion = match self.schedule {
            Schedule::Gauntlet(champion) => Some(champion),
            _ => None,
        };
        if field.len() < 2 || champion.is_some_and(|champion| withdrawn.contains(&champion)) {
            return Vec::new();
        }
        if !self.schedule.is_comparison() {
            field.sort_by_key(|&entrant| &self.entrants[entrant]);
        }
        let intakes = self.intakes();
        let last_intake =
            |members: &[usize]| members.iter().map(|&e| intakes[e]).max().unwrap_or(0);
        if let Schedule::Field(..) = self.schedule {
            let intake = last_intake(&field);
            let is_whole = field.len() > 2 && field[..2] == [0, 1];
            return Vec::from_iter(is_whole.then(|| Series::against_field(self, field, intake)));
        }
        if self.seats.min(field.len()) > 2 {
            let intake = last_intake(&field);
            return vec![Series::tables(self, field, champion, intake)];
        }
        if let Schedule::Sample(opponents) = self.schedule
            && field.len() > opponents + 1
        {
            let pairs = self.neighbours(&field, opponents / 2).into_iter();
            return pairs.map(|pair| Series::pairing(self, pair, last_intake(&pair))).collect();
        }
        let pairs = field.iter().enumerate().flat_map(|(position, &first)| {
            field[position + 1..].iter().map(move |&second| [first, second])
        });
        pairs
            .filter(|pair| champion.is_none_or(|champion| pair.contains(&champion)))
            .map(|pair| Series::pairing(self, pair, last_intake(&pair)))
            .collect()
    }

    /// Those who stand side by side in any of several shuffled rings, in the order of `field`. A place
    /// follows from the name alone, so a newcomer brings no game but its own.
    fn neighbours(&self, field: &[usize], rings: usize) -> Vec<[usize; 2]> {
        let mut pairs = BTreeSet::new();
        for ring in 0..rings {
            let mut places: Vec<_> = (0..field.len()).collect();
            places.sort_by_cached_key(|&place| {
                Sha256::digest(format!(
                    "{}\0{ring}\0{}",
                    self.seed, self.entrants[field[place]].name
                ))
            });
            let beside = places.iter().zip(places.iter().cycle().skip(1));
            pairs.extend(beside.map(|(&one, &other)| [one.min(other), one.max(other)]));
        }
        pairs.into_iter().map(|pair| pair.map(|place| field[place])).collect()
    }

    /// For each entrant: 0 if it was in the first run, and otherwise which later seed it came with.
    fn intakes(&self) -> Vec<usize> {
        let numbered = self.later_seeds.iter().zip(1..);
        let intakes: HashMap<&Entrant, usize> = numbered
            .flat_map(|(later, intake)| later.entrants.iter().map(move |entrant| (entrant, intake)))
            .collect();
        self.entrants.iter().map(|entrant| intakes.get(entrant).copied().unwrap_or(0)).collect()
    }

    pub(crate) fn seed_of(&self, intake: usize) -> &Seed {
        intake.checked_sub(1).map_or(&self.seed, |later| &self.later_seeds[later].seed)
    }

    /// Every game in order, for a run in which nobody is withdrawn.
    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        let games =
            move |series: Series| (0..series.games).map(move |game| series.fixture(self, game));
        self.series(&[]).into_iter().flat_map(games)
    }
}

//! Who should play next.

use std::collections::HashMap;

use super::Standings;
use crate::store::{BatchState, BatchSummary, NewBatch};

/// At one table of a ladder, where the game allows that many.
pub const MOST_SEATS: usize = 6;

/// A batch should take about this long: far longer than queueing it, and not long to play again.
const BATCH_MILLIS: u64 = 1000;
const FIRST_BATCH: u64 = 4;
const LARGEST_BATCH: u64 = 1000;

#[derive(Clone, Copy)]
pub enum Goal {
    /// A ladder: each bot has at least this many games.
    EachBot(u64),
    /// A final: each two bots have met this often.
    EachPair(u64),
}

#[derive(Clone, Default)]
struct Entry {
    version: i64,
    elo: f64,
    /// The interval's width squared, times the games behind it. Over all games, played or planned,
    /// it says how uncertain the rating will be.
    spread: Option<f64>,
    planned: u64,
    timed_games: u64,
    millis: u64,
}

pub struct Matchmaker {
    entries: Vec<Entry>,
    /// Games played or planned between each two.
    met: Vec<Vec<u64>>,
    seats: usize,
    goal: Goal,
}

impl Matchmaker {
    pub fn new(
        versions: &[i64],
        batches: &[BatchSummary],
        standings: &Standings,
        seats: usize,
        goal: Goal,
    ) -> Matchmaker {
        let entry = |&version: &i64| match standings.ratings.get(&version) {
            Some((rating, games)) => {
                let spread = (rating.interval[1] - rating.interval[0]).powi(2) * *games as f64;
                Entry { version, elo: rating.elo, spread: Some(spread), ..Entry::default() }
            }
            None => Entry { version, ..Entry::default() },
        };
        let count = versions.len();
        let entries = versions.iter().map(entry).collect();
        let mut matchmaker = Matchmaker {
            entries,
            met: vec![vec![0; count]; count],
            seats: seats.min(MOST_SEATS).min(count),
            goal,
        };
        let places: HashMap<i64, usize> = versions.iter().copied().zip(0..).collect();
        for batch in batches {
            let table: Vec<_> =
                batch.members.iter().filter_map(|id| places.get(id).copied()).collect();
            matchmaker.plan(&table, batch.size);
            for &member in table.iter().filter(|_| batch.state == BatchState::Done) {
                matchmaker.entries[member].timed_games += batch.size;
                matchmaker.entries[member].millis += batch.millis;
            }
        }
        matchmaker
    }

    fn plan(&mut self, table: &[usize], games: u64) {
        for &member in table {
            self.entries[member].planned += games;
            table.iter().for_each(|&other| self.met[member][other] += games);
        }
    }

    fn others(&self, of: usize) -> impl Iterator<Item = usize> + use<> {
        (0..self.entries.len()).filter(move |&other| other != of)
    }

    /// The most that one more batch should give a bot.
    fn need(&self, bot: usize) -> u64 {
        match self.goal {
            // No one opponent gets more than a fair share, nor more than a tenth in a large field.
            Goal::EachBot(games) => {
                let share = games.div_ceil((self.entries.len() as u64 - 1).min(10));
                games.saturating_sub(self.entries[bot].planned).min(share)
            }
            Goal::EachPair(games) => self
                .others(bot)
                .map(|other| games.saturating_sub(self.met[bot][other]))
                .max()
                .unwrap_or(0),
        }
    }

    /// New bots come first, and then those with the widest interval.
    fn urgency(&self, bot: usize) -> f64 {
        let Entry { spread, planned, .. } = self.entries[bot];
        spread.unwrap_or(1e30) / (planned + 1) as f64
    }

    fn affordable_games(&self, table: &[usize]) -> u64 {
        let for_one = |&member: &usize| match self.entries[member] {
            Entry { timed_games: 0, .. } => FIRST_BATCH,
            Entry { timed_games, millis, .. } => BATCH_MILLIS * timed_games / millis.max(1),
        };
        table.iter().map(for_one).min().unwrap_or(0).clamp(1, LARGEST_BATCH)
    }
}

impl Iterator for Matchmaker {
    type Item = NewBatch;

    fn next(&mut self) -> Option<NewBatch> {
        let needy = (0..self.entries.len()).filter(|&bot| self.seats >= 2 && self.need(bot) > 0);
        let first = needy.max_by(|&a, &b| self.urgency(a).total_cmp(&self.urgency(b)))?;
        let mut table = vec![first];
        while table.len() < self.seats {
            // Whoever the table has met least, and among those the nearest in strength.
            let familiarity = |&other: &usize| {
                let gap = (self.entries[other].elo - self.entries[first].elo).abs() as u64;
                (table.iter().map(|&member| self.met[member][other]).sum::<u64>(), gap)
            };
            table.push(
                self.others(first)
                    .filter(|other| !table.contains(other))
                    .min_by_key(familiarity)?,
            );
        }
        // Whole rotations, so that everyone has each seat equally often.
        let size =
            self.need(first).min(self.affordable_games(&table)).next_multiple_of(self.seats as u64);
        self.plan(&table, size);
        Some(NewBatch {
            members: table.iter().map(|&member| self.entries[member].version).collect(),
            size,
        })
    }
}

#[cfg(test)]
mod tests {
    use sutda_league::stats::Rating;

    use super::*;

    #[test]
    fn a_new_bot_goes_first_and_then_the_most_uncertain() {
        let rated = |width: f64| (Rating { elo: 0.0, interval: [-width, width], group: 0 }, 20);
        let standings = Standings {
            ratings: [(1, rated(50.0)), (2, rated(300.0)), (3, rated(80.0))].into(),
            ..Standings::default()
        };
        let first = |versions: &[i64]| {
            Matchmaker::new(versions, &[], &standings, 2, Goal::EachBot(100))
                .next()
                .unwrap()
                .members[0]
        };
        assert_eq!([first(&[1, 2, 4, 3]), first(&[1, 2, 3])], [4, 2]);
    }

    #[test]
    fn a_final_gives_each_pair_its_games_and_ends() {
        let mut met = HashMap::new();
        for mut batch in
            Matchmaker::new(&[1, 2, 3, 4, 5], &[], &Standings::default(), 2, Goal::EachPair(50))
        {
            batch.members.sort();
            *met.entry(batch.members).or_insert(0) += batch.size;
        }
        assert_eq!(met.into_values().collect::<Vec<_>>(), [50; 10]);
    }

    #[test]
    fn a_lone_bot_waits() {
        assert!(
            Matchmaker::new(&[1], &[], &Standings::default(), 2, Goal::EachBot(100))
                .next()
                .is_none()
        );
    }
}

//! Who should play next. Time is shared among accounts and their bots, and a bot that is slow, or
//! may turn out to be, can fill only some of the threads.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use sutda_league::stats::Groups;

use super::capacity::{Capacity, Load, TURN};
use super::ledger::Spending;
use crate::ids::{AccountId, VersionId};
use crate::store::{NewBatch, OpenBatch};

/// At one table of a ladder, where the game allows that many.
pub const MAX_SEATS: usize = 6;

const LARGEST_BATCH: u64 = 1000;
/// An untried bot's second batch is for when its first opponent is the slow one.
const TRIALS_FOR_EACH_BOT: usize = 2;

#[derive(Clone, Copy)]
pub enum Goal {
    /// A ladder: each bot has at least this many games, and all have met at least through others.
    EachBot(u64),
    /// A final: each two bots have met this often.
    EachPair(u64),
}

#[derive(Clone, Copy, Default)]
pub struct Contender {
    pub version: VersionId,
    pub account: AccountId,
    pub elo: f64,
    pub spending: Spending,
    pub is_over_budget: bool,
}

/// Of a bot, or of a table by its slowest member.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    Quick,
    Untried,
    Slow,
}

#[derive(Clone, Default)]
struct Booking {
    /// Played or planned.
    games: u64,
    /// What its open batches are expected to take of its own time.
    time: Duration,
    /// While it is untried: who sits with it in open batches, and how many those are.
    companions: Vec<usize>,
    trials: usize,
    /// No table can be found for it until an open batch ends.
    is_stuck: bool,
}

#[derive(Clone, Copy, Default)]
struct AccountBooking {
    time: Duration,
    trials: usize,
}

pub struct Matchmaker {
    contenders: Vec<Contender>,
    bookings: Vec<Booking>,
    accounts: HashMap<AccountId, AccountBooking>,
    /// Games played or planned between each two.
    met: Vec<Vec<u64>>,
    groups: Groups,
    seats: usize,
    goal: Goal,
    capacity: Capacity,
}

impl Matchmaker {
    pub fn new(
        contenders: Vec<Contender>,
        seats: usize,
        goal: Goal,
        capacity: Capacity,
    ) -> Matchmaker {
        let count = contenders.len();
        Matchmaker {
            bookings: vec![Booking::default(); count],
            accounts: contenders.iter().map(|bot| (bot.account, Default::default())).collect(),
            met: vec![vec![0; count]; count],
            groups: Groups::new(count),
            seats: seats.min(MAX_SEATS).min(count),
            contenders,
            goal,
            capacity,
        }
    }

    pub fn note_played(&mut self, table: &[usize], games: u64) {
        if table.len() < 2 || games == 0 {
            return;
        }
        for &member in table {
            self.bookings[member].games += games;
            self.groups.join(table[0], member);
            table.iter().for_each(|&other| self.met[member][other] += games);
        }
    }

    pub fn note_open(&mut self, table: &[usize], batch: &OpenBatch, load: &mut Load) {
        self.book(table, batch.size, self.pace_of_batch(table, batch), batch.failures > 0, load);
    }

    pub fn pace_of_batch(&self, table: &[usize], batch: &OpenBatch) -> Pace {
        if batch.deferred_for.is_some() { Pace::Slow } else { self.pace_of_table(table) }
    }

    /// A batch that is failing takes no thread for long, so it holds up nobody else's.
    fn book(&mut self, table: &[usize], games: u64, pace: Pace, is_failing: bool, load: &mut Load) {
        self.note_played(table, games);
        let is_on_trial = |&&member: &&usize| pace == Pace::Untried && self.pace(member) == pace;
        let on_trial: Vec<_> = table.iter().filter(is_on_trial).copied().collect();
        for &member in &on_trial {
            self.bookings[member].trials += 1;
            self.bookings[member].companions.extend(table);
        }
        if is_failing {
            return;
        }
        for &member in table {
            let time = self.cost(member) * games as u32;
            self.bookings[member].time += time;
            self.accounts.entry(self.contenders[member].account).or_default().time += time;
        }
        let accounts: HashSet<_> =
            on_trial.iter().map(|&bot| self.contenders[bot].account).collect();
        accounts.into_iter().for_each(|id| self.accounts.entry(id).or_default().trials += 1);
        match pace {
            Pace::Slow => load.slow_batches += 1,
            Pace::Quick => {
                load.quick_batches += 1;
                load.quick_time += self.table_cost(table) * games as u32;
            }
            Pace::Untried => {}
        }
    }

    /// Whether more games of its own must be planned, leaving aside those that only join groups.
    pub fn lacks_games(&self, bot: usize) -> bool {
        match self.goal {
            Goal::EachBot(games) => self.seats >= 2 && self.bookings[bot].games < games,
            Goal::EachPair(games) => self.others(bot).any(|other| self.met[bot][other] < games),
        }
    }

    pub fn is_all_planned(&self) -> bool {
        (0..self.contenders.len())
            .all(|bot| !self.lacks_games(bot) && self.groups.are_joined(0, bot))
    }

    /// Untried bots go first, even past a full backlog. Then the account with the least time
    /// planned, and its bot that has had the least.
    pub fn next(&mut self, load: &mut Load) -> Option<NewBatch> {
        loop {
            let order = |&bot: &usize| {
                let Contender { account, spending, .. } = self.contenders[bot];
                let own_time = spending.time + self.bookings[bot].time;
                (self.pace(bot) != Pace::Untried, self.accounts[&account].time, own_time)
            };
            let free = (0..self.contenders.len()).filter(|&bot| !self.bookings[bot].is_stuck);
            let first = free.min_by_key(order)?;
            if self.pace(first) != Pace::Untried && !load.wants_more(self.capacity) {
                return None;
            }
            let Some(table) = self.table_for(first, load) else {
                self.bookings[first].is_stuck = true;
                continue;
            };
            // Whole rotations, so that everyone has each seat equally often.
            let seats = self.seats as u64;
            let affordable = (self.affordable_games(&table) / seats).max(1) * seats;
            let size = self.wanted(first, table[1]).next_multiple_of(seats).min(affordable);
            self.book(&table, size, self.pace_of_table(&table), false, load);
            let members = table.iter().map(|&member| self.contenders[member].version).collect();
            return Some(NewBatch { members, size });
        }
    }

    fn table_for(&self, first: usize, load: &Load) -> Option<Vec<usize>> {
        let is_content = matches!(self.goal, Goal::EachBot(_))
            && !self.lacks_games(first)
            && self.groups.are_joined(0, first);
        if self.seats < 2 || is_content || !self.may_sit(first, load) {
            return None;
        }
        let mut table = vec![first];
        while table.len() < self.seats {
            let is_chosen_opponent = table.len() == 1;
            let suits = |&other: &usize| {
                let is_on_trial_with =
                    |one: usize, other| self.bookings[one].companions.contains(&other);
                !table.contains(&other)
                    && self.may_sit(other, load)
                    && (!is_chosen_opponent
                        || self.wanted(first, other) > 0
                            && !is_on_trial_with(first, other)
                            && !is_on_trial_with(other, first))
            };
            let next = self
                .others(first)
                .filter(suits)
                .min_by_key(|&other| self.reluctance(&table, other));
            table.push(next?);
        }
        Some(table)
    }

    /// The least goes first: whoever the table has met least, and of those the nearest in strength.
    fn reluctance(&self, table: &[usize], other: usize) -> impl Ord + use<> {
        let first = table[0];
        let them = self.contenders[other];
        // An untried bot's first result should not wait for a slow opponent.
        let delay = (self.pace(first) == Pace::Untried).then(|| self.pace(other));
        let met: u64 = table.iter().map(|&member| self.met[member][other]).sum();
        let has_enough = matches!(self.goal, Goal::EachBot(_)) && !self.lacks_games(other);
        let gap = (them.elo - self.contenders[first].elo).abs() as u64;
        (them.is_over_budget, delay, met, self.groups.are_joined(first, other), has_enough, gap)
    }

    fn may_sit(&self, bot: usize, load: &Load) -> bool {
        match self.pace(bot) {
            Pace::Quick => true,
            Pace::Slow => load.has_room_for_slow(self.capacity),
            Pace::Untried => {
                self.bookings[bot].trials < TRIALS_FOR_EACH_BOT
                    && self.accounts[&self.contenders[bot].account].trials
                        < self.capacity.threads + TRIALS_FOR_EACH_BOT
            }
        }
    }

    /// The most games that one more batch should give `bot` against `other`.
    fn wanted(&self, bot: usize, other: usize) -> u64 {
        match self.goal {
            // No one opponent gets more than a fair share, nor more than a tenth in a large field.
            Goal::EachBot(games) => {
                let share = games.div_ceil((self.contenders.len() as u64 - 1).min(10));
                match self.groups.are_joined(bot, other) {
                    true => games.saturating_sub(self.bookings[bot].games).min(share),
                    false => share,
                }
            }
            Goal::EachPair(games) => games.saturating_sub(self.met[bot][other]),
        }
    }

    fn affordable_games(&self, table: &[usize]) -> u64 {
        if self.pace_of_table(table) != Pace::Quick {
            return 0;
        }
        let games = self.capacity.batch_time().div_duration_f64(self.table_cost(table));
        (games as u64).min(LARGEST_BATCH)
    }

    fn others(&self, of: usize) -> impl Iterator<Item = usize> + use<> {
        (0..self.contenders.len()).filter(move |&other| other != of)
    }

    /// Its measured CPU time for one game.
    fn cost(&self, bot: usize) -> Duration {
        let Spending { time, games } = self.contenders[bot].spending;
        time.div_f64(games.max(1) as f64)
    }

    fn table_cost(&self, table: &[usize]) -> Duration {
        table.iter().map(|&member| self.cost(member)).sum()
    }

    fn pace_of_table(&self, table: &[usize]) -> Pace {
        table.iter().map(|&member| self.pace(member)).max().unwrap_or(Pace::Quick)
    }

    fn pace(&self, bot: usize) -> Pace {
        match self.contenders[bot].spending {
            Spending { games: 0, time: Duration::ZERO } => Pace::Untried,
            Spending { time, games }
                if time.as_secs_f64() * self.seats as f64 > TURN.as_secs_f64() * games as f64 =>
            {
                Pace::Slow
            }
            _ => Pace::Quick,
        }
    }
}

#[cfg(test)]
#[path = "matchmaking_tests.rs"]
mod tests;

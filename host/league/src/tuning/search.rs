//! The search, in three stages. A point has a position from 0 to 1 in each range.
//!
//! 1. A scan of points all over the ranges, whose worse half is dropped until one is left. SPSA alone
//!    would climb the nearest hill, or stay on a plain.
//! 2. SPSA from there: two points on either side of the estimate play one deal, and the estimate moves
//!    towards the better. The mean of its last half is its answer.
//! 3. A play-off of that against the scan's point, in case SPSA has slid off a narrow peak.
//!
//! Last, each parameter is swept across its range, which shows the author what it does.

use sutda_rules::{Dice, Params};

use super::{Merit, Sweep, Task, Trial};

const SCAN_SHARE: f64 = 0.25;
const PLAY_OFF_SHARE: f64 = 0.08;
const SWEEP_SHARE: f64 = 0.15;
/// With fewer for each value, a sweep would show only noise.
const FEWEST_SWEEP_DEALS: u64 = 4;
const SCAN_POINTS_PER_RANGE: usize = 16;
const MAX_SCAN_POINTS: usize = 128;
/// It is fixed, so that the number of threads cannot change the answer.
const DEALS_PER_STEP: u64 = 8;
/// How far to each side of the estimate SPSA looks, at its first step and at its last.
const REACH: [f64; 2] = [0.2, 0.06];
/// The part of its reach that it moves for one standard error of evidence.
const PACE: f64 = 0.15;
/// What a better margin is worth when two games end alike. A win is worth 1.
const MARGIN_WEIGHT: f64 = 0.1;
/// Trials are asked for, and so stored and shown, this many at a time.
const BATCH: usize = 64;

type Point = Vec<f64>;
type Play<'a, E> = dyn FnMut(&[Trial]) -> Result<Vec<Merit>, E> + 'a;

/// What a search came to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Found {
    /// Its answer: a position in each range.
    pub best: Vec<f64>,
    /// How the estimate moved, ending at the answer.
    pub path: Vec<Step>,
    /// For each range, unless there were too few games for any.
    pub sweeps: Vec<Sweep>,
    /// How many it played.
    pub games: u64,
    /// In how many of those the bot faulted, and the first of them.
    pub faults: (u64, Option<Trial>),
}

/// The estimate after some games.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// How many.
    pub games: u64,
    /// A position in each range.
    pub point: Vec<f64>,
}

struct Search<'a, E> {
    task: &'a Task,
    play: &'a mut Play<'a, E>,
    dice: Dice,
    next_deal: u64,
    found: Found,
}

/// `play` answers each trial in order. The same task and answers always give the same trials.
///
/// # Errors
/// The first that `play` returns.
pub fn search<'a, E>(task: &'a Task, play: &'a mut Play<'a, E>) -> Result<Found, E> {
    let (dice, found) = (task.seed.dice_for("tuning"), Found::default());
    let mut search = Search { task, play, dice, next_deal: 0, found };
    let share = |share: f64| (task.games as f64 * share) as u64;
    let scanned = search.scan(share(SCAN_SHARE))?;
    if search.found.has_only_faults() {
        return Ok(Found { best: scanned, ..search.found });
    }
    let stops: Vec<_> = task.ranges.iter().map(Sweep::positions).collect();
    let stop_count = stops.iter().map(|stops| stops.len() as u64).sum::<u64>();
    let sweep_deals = task.whole_cycles(share(SWEEP_SHARE) / stop_count);
    let set_aside = search.found.games + share(PLAY_OFF_SHARE) + sweep_deals * stop_count;
    let steps = task.games.saturating_sub(set_aside) / (2 * DEALS_PER_STEP);
    let climbed = search.climb(scanned.clone(), steps)?;
    let best = search.play_off(climbed, scanned, share(PLAY_OFF_SHARE) / 2)?;
    search.note(&best);
    let sweeps =
        if sweep_deals > 0 { search.sweep(&best, &stops, sweep_deals)? } else { Vec::new() };
    Ok(Found { best, sweeps, ..search.found })
}

impl Task {
    /// As many of these deals as meet every opponent equally often from both seats, if they are enough.
    fn whole_cycles(&self, deals: u64) -> u64 {
        let deals = deals - deals % (2 * self.opponents.len() as u64);
        if deals < FEWEST_SWEEP_DEALS { 0 } else { deals }
    }

    /// All of the bot's parameters, with the tuned ones at these positions in their ranges.
    pub fn params_at(&self, point: &[f64]) -> Params {
        let tuned = self.ranges.iter().zip(point);
        self.bot.params.with(tuned.map(|(range, &at)| (range.name.clone(), range.text_at(at))))
    }
}

impl<E> Search<'_, E> {
    fn scan(&mut self, games: u64) -> Result<Point, E> {
        let wanted = (SCAN_POINTS_PER_RANGE * self.task.ranges.len()).next_power_of_two();
        let mut count = wanted.min(MAX_SCAN_POINTS);
        while count > 2 && u64::from(count.ilog2()) * count as u64 > games {
            count /= 2;
        }
        let per_round = games / u64::from(count.ilog2());
        let mut field: Vec<_> =
            self.spread(count).into_iter().map(|point| (point, 0.0, 0)).collect();
        while field.len() > 1 && !self.found.has_only_faults() {
            let deals = self.deals(per_round / field.len() as u64);
            for (point, value, margin) in &mut field {
                for merit in self.try_out(deals.clone().map(|deal| (point.clone(), deal)))? {
                    (*value, *margin) = (*value + merit.value, *margin + merit.margin);
                }
            }
            field.sort_by(|one, other| other.1.total_cmp(&one.1).then(other.2.cmp(&one.2)));
            field.truncate(field.len() / 2);
            self.note(&field[0].0);
        }
        Ok(field.remove(0).0)
    }

    /// A Latin hypercube: cut any range into `count` parts, and each has one of the points.
    fn spread(&mut self, count: usize) -> Vec<Point> {
        let mut points = vec![Point::new(); count];
        for _ in &self.task.ranges {
            let mut parts = Vec::from_iter(0..count);
            for (point, &part) in points.iter_mut().zip(self.dice.draw(&mut parts, count)) {
                point.push((part as f64 + 0.5) / count as f64);
            }
        }
        points
    }

    fn climb(&mut self, mut estimate: Point, steps: u64) -> Result<Point, E> {
        let (mut squares, mut mean) = (0.0, estimate.clone());
        for step in 0..steps {
            let reach = self.reach(step as f64 / steps as f64);
            let deals = self.deals(DEALS_PER_STEP);
            let ways: Vec<_> = deals.clone().map(|_| self.any_way(&reach)).collect();
            let moved = |way: &Point, sign: f64| -> Point {
                estimate.iter().zip(way).map(|(at, by)| (at + sign * by).clamp(0.0, 1.0)).collect()
            };
            let sides = |(way, deal)| [1.0, -1.0].map(|sign| (moved(way, sign), deal));
            let leads = leads(&self.try_out(ways.iter().zip(deals).flat_map(sides))?);

            squares += leads.iter().map(|lead| lead * lead).sum::<f64>();
            let standard_error = (squares / (step + 1) as f64).sqrt();
            for (way, lead) in ways.iter().zip(leads).filter(|(_, lead)| *lead != 0.0) {
                for (at, by) in estimate.iter_mut().zip(way) {
                    *at += PACE * by * lead / standard_error;
                }
            }
            estimate.iter_mut().for_each(|at| *at = at.clamp(0.0, 1.0));
            self.note(&estimate);
            let averaged = step.saturating_sub(steps / 2) + 1;
            for (mean, at) in mean.iter_mut().zip(&estimate) {
                *mean += (at - *mean) / averaged as f64;
            }
        }
        Ok(mean)
    }

    /// For each range. In one of whole numbers it spans two of them at least.
    fn reach(&self, progress: f64) -> Point {
        let reach = REACH[0] + (REACH[1] - REACH[0]) * progress;
        let counts = self.task.ranges.iter().map(|range| range.count());
        counts.map(|count| count.map_or(reach, |count| reach.max(0.5 / count))).collect()
    }

    fn any_way(&mut self, reach: &[f64]) -> Point {
        reach.iter().map(|&far| if self.dice.below(2) == 0 { far } else { -far }).collect()
    }

    /// The favourite rests on more games, so it stands unless it trails by a standard error.
    fn play_off(&mut self, favourite: Point, other: Point, deals: u64) -> Result<Point, E> {
        if self.task.params_at(&favourite) == self.task.params_at(&other) {
            return Ok(favourite);
        }
        let both = |deal| [(favourite.clone(), deal), (other.clone(), deal)];
        let deals = self.deals(deals);
        let leads = leads(&self.try_out(deals.flat_map(both))?);
        let standard_error = leads.iter().map(|lead| lead * lead).sum::<f64>().sqrt();
        Ok(if leads.iter().sum::<f64>() < -standard_error { other } else { favourite })
    }

    fn sweep(&mut self, best: &[f64], positions: &[Vec<f64>], deals: u64) -> Result<Vec<Sweep>, E> {
        let deals = self.deals(deals);
        let sweep = |(range, positions): (usize, &Vec<f64>)| {
            let at = |&position: &f64| {
                let mut point = best.to_vec();
                point[range] = position;
                self.try_out(deals.clone().map(|deal| (point.clone(), deal)))
            };
            Ok(Sweep::of(positions, &positions.iter().map(at).collect::<Result<Vec<_>, E>>()?))
        };
        positions.iter().enumerate().map(sweep).collect()
    }

    /// The numbers of this many that have not been played.
    fn deals(&mut self, count: u64) -> std::ops::Range<u64> {
        self.next_deal += count;
        self.next_deal - count..self.next_deal
    }

    fn try_out(&mut self, games: impl Iterator<Item = (Point, u64)>) -> Result<Vec<Merit>, E> {
        let (mut games, mut merits) = (games.peekable(), Vec::new());
        while games.peek().is_some() {
            let trial =
                |(point, deal): (Point, u64)| Trial { params: self.task.params_at(&point), deal };
            let trials: Vec<_> = games.by_ref().take(BATCH).map(trial).collect();
            for (merit, trial) in (self.play)(&trials)?.into_iter().zip(trials) {
                self.found.add(trial, merit);
                merits.push(merit);
            }
        }
        Ok(merits)
    }

    fn note(&mut self, point: &[f64]) {
        self.found.path.push(Step { games: self.found.games, point: point.to_vec() });
    }
}

impl Found {
    /// Whether the bot faulted in every game. Such a search stops after its first round.
    pub fn has_only_faults(&self) -> bool {
        self.games > 0 && self.faults.0 == self.games
    }

    fn add(&mut self, trial: Trial, merit: Merit) {
        self.games += 1;
        if merit.faulted {
            self.faults.0 += 1;
            self.faults.1.get_or_insert(trial);
        }
    }
}

/// For each two merits in a row, how much better the first is.
fn leads(merits: &[Merit]) -> Vec<f64> {
    let lead = |[one, other]: &[Merit; 2]| match one.value - other.value {
        0.0 => MARGIN_WEIGHT * (one.margin - other.margin).signum() as f64,
        lead => lead,
    };
    merits.as_chunks().0.iter().map(lead).collect()
}

//! What a run knows so far, from its own games and from the folder of an earlier one.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::Duration;

use sutda_rules::Void;

use crate::folder::{Entry, OverBudget};
use crate::numbering::Numbering;
use crate::series::Series;
use crate::tally::{Ending, Tally};
use crate::{Entrant, Folder, FolderError, Plan, Schedule};

/// A bot that makes this many games void is taken out of the run.
pub const VOIDS_TO_WITHDRAW: usize = 3;

/// How far a run has come.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// Games counted, those of an earlier run included.
    pub done: u64,
    /// How many of those an earlier run played.
    pub resumed: u64,
    /// Games that this process has played, whether or not they still count.
    pub played: u64,
    /// Games in the plan.
    pub total: u64,
    /// By entrant: its CPU time, and its games, since this process began.
    pub(crate) time: Vec<Duration>,
    pub(crate) timed_games: Vec<u64>,
}

impl Progress {
    /// The entrant, if any, who has taken far more than half of the bots' time, and its share.
    pub fn time_hog(&self) -> Option<(usize, f64)> {
        let all: Duration = self.time.iter().sum();
        let (entrant, most) = self.time.iter().enumerate().max_by_key(|(_, time)| **time)?;
        let share = most.div_duration_f64(all);
        (all >= Duration::from_secs(1) && share > 2.0 / 3.0).then_some((entrant, share))
    }
}

/// All that a finished run found. [`crate::Summary`] makes sense of it.
pub struct Results {
    pub(crate) series_states: Vec<SeriesState>,
    /// By entrant, each with its game's place in its series. They are in that order, whichever ended first.
    voids: BTreeMap<usize, Vec<(u64, Void)>>,
    /// By entrant, with the complaint.
    pub(crate) over_budget: BTreeMap<usize, String>,
    pub(crate) numbering: Numbering,
    /// Where it ended.
    pub progress: Progress,
}

pub(crate) struct SeriesState {
    pub series: Series,
    pub tally: Tally,
    pub counted: u64,
    /// How many of the counted games came from the folder.
    pub resumed: u64,
    pub issued: u64,
    /// Games that have ended before an earlier one did.
    pub waiting: BTreeMap<u64, EndedGame>,
    is_decided: bool,
}

pub(crate) struct EndedGame {
    pub seats: Vec<usize>,
    pub ending: Ending,
    /// Whether it came from the folder.
    pub is_stored: bool,
}

impl SeriesState {
    pub fn wants(&self, game: u64) -> bool {
        game < self.series.games && !self.is_decided
    }

    /// The next game in order, if it has ended.
    pub fn take_next(&mut self) -> Option<EndedGame> {
        let next = self.wants(self.counted).then(|| self.waiting.remove(&self.counted))?;
        // An emptied map keeps its node, which adds up over the pairings of a large tournament.
        if self.waiting.is_empty() {
            self.waiting = BTreeMap::new();
        }
        next
    }

    pub fn count(&mut self, plan: &Plan, seats: &[usize], ending: &Ending) {
        let sample = self.series.games_per_sample(plan);
        self.tally.add(plan.schedule, self.counted, sample, seats, ending);
        self.counted += 1;
        self.issued = self.issued.max(self.counted);
        let test = match plan.schedule {
            Schedule::Match(Some(sprt)) => sprt,
            Schedule::Field(measure, Some(sprt)) => measure.test_of_pairs(sprt),
            _ => return,
        };
        self.is_decided =
            self.counted.is_multiple_of(sample) && test.is_finished(&self.tally.pairs);
    }
}

impl Results {
    pub(crate) fn new(plan: &Plan, folder: Option<&Folder>) -> Result<Results, FolderError> {
        let entrants = plan.entrants.len();
        let mut results = Results {
            series_states: Vec::new(),
            voids: BTreeMap::new(),
            over_budget: BTreeMap::new(),
            numbering: folder.map(Folder::numbering).unwrap_or_default(),
            progress: Progress {
                time: vec![Duration::ZERO; entrants],
                timed_games: vec![0; entrants],
                ..Progress::default()
            },
        };
        for entry in folder.map(Folder::entries).transpose()?.into_iter().flatten() {
            match entry? {
                Entry::Game(line) => results.blame(plan, line.game, &line.ending),
                Entry::OverBudget(OverBudget { over_budget, complaint }) => {
                    results.over_budget.extend(position(plan, &over_budget).zip(Some(complaint)));
                }
            }
        }
        Ok(results)
    }

    /// The entrants who were taken out for being slow, or for making a referee fail.
    pub fn withdrawn(&self) -> Vec<usize> {
        let blamed =
            |entrant| self.voids_of(entrant).filter(|it| it.cause.blames_the_seat()).count();
        let repeaters = self.voids.keys().filter(|&&entrant| blamed(entrant) >= VOIDS_TO_WITHDRAW);
        let all = repeaters.chain(self.over_budget.keys());
        all.copied().collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub(crate) fn voids_of(&self, entrant: usize) -> impl Iterator<Item = &Void> {
        self.voids.get(&entrant).into_iter().flatten().map(|(_, void)| void)
    }

    /// Whether more time could undo a withdrawal.
    pub fn has_slow_withdrawals(&self) -> bool {
        let was_slow = |entrant: &usize| {
            let mut voids = self.voids_of(*entrant);
            self.over_budget.contains_key(entrant) || voids.any(|it| !it.cause.is_of_the_referee())
        };
        self.withdrawn().iter().any(was_slow)
    }

    /// Sets out the series of those who are still in, keeping what is known of any.
    pub(crate) fn arrange(
        &mut self,
        plan: &Plan,
        folder: Option<&Folder>,
    ) -> Result<(), FolderError> {
        let mut old: HashMap<_, _> =
            self.series_states.drain(..).map(|state| (state.series.key.clone(), state)).collect();
        let series_state = |series: Series| {
            old.remove(&series.key).unwrap_or(SeriesState {
                series,
                tally: Tally::default(),
                counted: 0,
                resumed: 0,
                issued: 0,
                waiting: BTreeMap::new(),
                is_decided: false,
            })
        };
        self.series_states = plan.series(&self.withdrawn()).into_iter().map(series_state).collect();

        let numbered = self.numbering.last;
        self.series_states
            .iter()
            .for_each(|series_state| _ = self.numbering.add(&series_state.series));
        if let Some(folder) = folder {
            if self.numbering.last > numbered {
                folder.add_lineup(self.withdrawn())?;
            }
            self.count_stored(plan, folder)?;
        }
        self.progress.done =
            self.series_states.iter().map(|series_state| series_state.counted).sum();
        self.progress.resumed =
            self.series_states.iter().map(|series_state| series_state.resumed).sum();
        self.progress.total =
            self.series_states.iter().map(|series_state| series_state.series.games).sum();
        Ok(())
    }

    fn count_stored(&mut self, plan: &Plan, folder: &Folder) -> Result<(), FolderError> {
        let mut by_key: HashMap<_, _> =
            self.series_states.iter_mut().map(|state| (state.series.key.clone(), state)).collect();
        for entry in folder.entries()? {
            if let Entry::Game(line) = entry?
                && let Some(series_state) = by_key.get_mut(&line.series)
                && line.game >= series_state.counted
                && series_state.wants(line.game)
                && line.fits(series_state.series.seats())
            {
                let seats = series_state.series.seating(plan, line.game);
                let stored = EndedGame { seats, ending: line.ending, is_stored: true };
                series_state.waiting.entry(line.game).or_insert(stored);
                while let Some(EndedGame { seats, ending, .. }) = series_state.take_next() {
                    series_state.count(plan, &seats, &ending);
                    series_state.resumed += 1;
                }
            }
        }
        Ok(())
    }

    pub(crate) fn blame(&mut self, plan: &Plan, game: u64, ending: &Ending) {
        if let Ending::Void { void, by } = ending
            && let Some(entrant) = position(plan, by)
        {
            let voids = self.voids.entry(entrant).or_default();
            let place =
                voids.partition_point(|(other, known)| (*other, known.seat) <= (game, void.seat));
            voids.insert(place, (game, void.clone()));
        }
    }
}

fn position(plan: &Plan, entrant: &Entrant) -> Option<usize> {
    plan.entrants.iter().position(|other| other == entrant)
}

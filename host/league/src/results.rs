//! What a run knows so far, from its own games and from the folder of an earlier one.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use sutda_rules::Void;

use crate::series::Series;
use crate::tally::{Ending, Tally};
use crate::{Folder, FolderError, Format, Plan};

/// A bot that makes this many games void is taken out of the run.
pub const VOIDS_TO_WITHDRAW: usize = 3;

/// How far a run has come.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// Games counted, those of an earlier run included.
    pub done: u64,
    /// How many of those an earlier run played.
    pub resumed: u64,
    /// Games in the plan.
    pub total: u64,
    pub(crate) time: Vec<Duration>,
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
    pub(crate) lanes: Vec<Lane>,
    /// By entrant.
    pub(crate) voids: BTreeMap<usize, Vec<Void>>,
    /// Where it ended.
    pub progress: Progress,
}

pub(crate) struct Lane {
    pub series: Series,
    pub tally: Tally,
    pub counted: u64,
    pub issued: u64,
    pub waiting: BTreeMap<u64, (Vec<usize>, Ending)>,
    is_decided: bool,
}

impl Lane {
    pub fn wants(&self, game: u64) -> bool {
        game < self.series.games && !self.is_decided
    }

    pub fn count(&mut self, plan: &Plan, seats: &[usize], ending: &Ending) {
        self.tally.add(self.counted, self.counted / self.series.games_per_deal(), seats, ending);
        self.counted += 1;
        self.issued = self.issued.max(self.counted);
        if let Format::Match(Some(sprt)) = plan.format {
            self.is_decided = self.counted.is_multiple_of(2) && sprt.is_finished(&self.tally.pairs);
        }
    }
}

impl Results {
    pub(crate) fn new(plan: &Plan, folder: Option<&Folder>) -> Result<Results, FolderError> {
        let time = vec![Duration::ZERO; plan.entrants.len()];
        let progress = Progress { time, ..Progress::default() };
        let mut results = Results { lanes: Vec::new(), voids: BTreeMap::new(), progress };
        for line in folder.map(Folder::lines).transpose()?.into_iter().flatten() {
            results.blame(plan, &line?.ending);
        }
        Ok(results)
    }

    pub(crate) fn withdrawn(&self) -> Vec<usize> {
        let repeaters = self.voids.iter().filter(|(_, voids)| voids.len() >= VOIDS_TO_WITHDRAW);
        repeaters.map(|(&entrant, _)| entrant).collect()
    }

    /// Sets out the series of those who are still in, keeping what is known of any.
    pub(crate) fn arrange(
        &mut self,
        plan: &Plan,
        folder: Option<&Folder>,
    ) -> Result<(), FolderError> {
        let mut old: HashMap<_, _> =
            self.lanes.drain(..).map(|l| (l.series.key.clone(), l)).collect();
        let lane = |series: Series| {
            old.remove(&series.key).unwrap_or(Lane {
                series,
                tally: Tally::default(),
                counted: 0,
                issued: 0,
                waiting: BTreeMap::new(),
                is_decided: false,
            })
        };
        self.lanes = plan.series(&self.withdrawn()).into_iter().map(lane).collect();

        let mut by_key: HashMap<_, _> =
            self.lanes.iter_mut().map(|l| (l.series.key.clone(), l)).collect();
        for line in folder.map(Folder::lines).transpose()?.into_iter().flatten() {
            let line = line?;
            if let Some(lane) = by_key.get_mut(&line.series)
                && line.game == lane.counted
                && lane.wants(line.game)
                && line.fits(lane.series.seats())
            {
                lane.count(plan, &lane.series.seating(plan, line.game), &line.ending);
                self.progress.resumed += 1;
            }
        }
        self.progress.done = self.lanes.iter().map(|lane| lane.counted).sum();
        self.progress.total = self.lanes.iter().map(|lane| lane.series.games).sum();
        Ok(())
    }

    pub(crate) fn blame(&mut self, plan: &Plan, ending: &Ending) {
        if let Ending::Void { void, by } = ending
            && let Some(entrant) = plan.entrants.iter().position(|entrant| entrant == by)
        {
            self.voids.entry(entrant).or_default().push(void.clone());
        }
    }
}

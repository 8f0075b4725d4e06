//! Plays a plan on many threads, and counts each series' games strictly in their order.
//!
//! So what has been counted is always the start of a series, and neither threads nor interruptions
//! can change a result or where a test stops.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use sutda_rules::{Outcome, Void, VoidCause};

use crate::folder::OverBudget;
use crate::results::Finished;
use crate::tally::Ending;
use crate::{CpuBudget, Fixture, Folder, FolderError, Plan, Progress, Results};

/// How far other threads may run ahead of a slow game. It bounds the results held in memory.
const MAX_AHEAD: u64 = 10_000;

/// Why a run stopped short.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The caller asked it to.
    #[error("interrupted")]
    Interrupted,
    /// This machine failed, which must not count against any bot.
    #[error("the host failed: {0}")]
    Host(String),
    /// Results could not be read or kept.
    #[error(transparent)]
    Folder(#[from] FolderError),
}

/// How to play a plan.
pub struct Runner<'a> {
    /// What to play.
    pub plan: &'a Plan,
    /// Where to keep results, and to find those of an earlier run.
    pub folder: Option<&'a Folder>,
    /// A bot that uses more is withdrawn.
    pub budget: Option<CpuBudget>,
    /// How many games at once.
    pub jobs: usize,
    /// Makes each thread that plays.
    pub thread: fn() -> thread::Builder,
    /// Plays one game.
    pub referee: &'a (dyn Fn(&Fixture) -> Result<Outcome, Void> + Sync),
    /// Hears of each game, and so should be quick.
    pub on_progress: &'a (dyn Fn(&Progress) + Sync),
    /// Set it to stop.
    pub interrupt: &'a AtomicBool,
}

struct Desk {
    results: Results,
    next_lane: usize,
    /// Someone was withdrawn, so the series must be set out again.
    is_outdated: bool,
    error: Option<RunError>,
}

impl Runner<'_> {
    /// Plays every game that the folder does not hold yet.
    pub fn run(&self) -> Result<Results, RunError> {
        let mut results = Results::new(self.plan, self.folder)?;
        loop {
            results.arrange(self.plan, self.folder)?;
            (self.on_progress)(&results.progress);
            let desk =
                self.play_all(Desk { results, next_lane: 0, is_outdated: false, error: None });
            match desk.error {
                Some(error) => return Err(error),
                None if desk.is_outdated => results = desk.results,
                None => return Ok(desk.results),
            }
        }
    }

    fn play_all(&self, desk: Desk) -> Desk {
        let desk = Mutex::new(desk);
        thread::scope(|scope| {
            for _ in 0..self.jobs {
                if let Err(error) = (self.thread)().spawn_scoped(scope, || self.work(&desk)) {
                    lock(&desk).error =
                        Some(RunError::Host(format!("cannot start a thread: {error}")));
                    break;
                }
            }
        });
        desk.into_inner().expect("a panic has already ended the scope")
    }

    fn work(&self, shared: &Mutex<Desk>) {
        let mut desk = lock(shared);
        while desk.error.is_none() && !desk.is_outdated {
            let number = desk.next_lane;
            let Some(lane) = desk.results.lanes.get_mut(number) else { break };
            if !lane.wants(lane.issued) {
                desk.next_lane += 1;
            } else if lane.waiting.contains_key(&lane.issued) {
                lane.issued += 1;
            } else if self.interrupt.load(Ordering::Relaxed) {
                desk.error = Some(RunError::Interrupted);
            } else if lane.issued - lane.counted >= MAX_AHEAD {
                // This is rare, and a wake-up would cost every game a system call.
                drop(desk);
                thread::sleep(Duration::from_millis(10));
                desk = lock(shared);
            } else {
                let game = lane.issued;
                lane.issued += 1;
                let fixture = lane.series.fixture(self.plan, game);
                drop(desk);
                let played = (self.referee)(&fixture);
                desk = lock(shared);
                if let Err(error) = self.hand_in(&mut desk, number, game, fixture.seats, played) {
                    desk.error.get_or_insert(error);
                }
            }
        }
    }

    fn hand_in(
        &self,
        desk: &mut Desk,
        lane: usize,
        game: u64,
        seats: Vec<usize>,
        played: Result<Outcome, Void>,
    ) -> Result<(), RunError> {
        let results = &mut desk.results;
        let ending = match played {
            Ok(Outcome { result, usage }) => {
                for (&entrant, usage) in seats.iter().zip(&usage) {
                    desk.is_outdated |= self.charge(results, entrant, usage.time)?;
                }
                Ending::Played(result)
            }
            Err(Void { cause: VoidCause::Cancelled, .. }) => return Err(RunError::Interrupted),
            Err(Void { cause: VoidCause::Host(why), .. }) => return Err(RunError::Host(why)),
            Err(void) => Ending::Void { by: self.plan.entrants[seats[void.seat]].clone(), void },
        };
        if matches!(ending, Ending::Void { .. }) {
            let before = results.withdrawn().len();
            results.blame(self.plan, &ending);
            desk.is_outdated |= results.withdrawn().len() > before;
        }

        results.progress.played += 1;
        let lane = &mut results.lanes[lane];
        lane.waiting.insert(game, Finished { seats, ending, is_stored: false });
        while let Some(Finished { seats, ending, is_stored }) = lane.take_next() {
            if is_stored {
                results.progress.resumed += 1;
                lane.resumed += 1;
            } else if let Some(folder) = self.folder {
                folder.append_game(&lane.series.key, lane.counted, &ending)?;
            }
            lane.count(self.plan, &seats, &ending);
            results.progress.done += 1;
        }
        (self.on_progress)(&results.progress);
        Ok(())
    }

    /// Books one game's time. True if that withdraws the entrant.
    fn charge(
        &self,
        results: &mut Results,
        entrant: usize,
        time: Duration,
    ) -> Result<bool, FolderError> {
        results.progress.time[entrant] += time;
        results.progress.timed_games[entrant] += 1;
        let (spent, games) =
            (results.progress.time[entrant], results.progress.timed_games[entrant]);
        let is_over = |budget: &CpuBudget| {
            budget.is_exceeded(spent, games) && !results.over_budget.contains_key(&entrant)
        };
        let Some(budget) = self.budget.filter(is_over) else { return Ok(false) };
        let complaint = budget.complaint(spent, games);
        results.over_budget.insert(entrant, complaint.clone());
        let entry = OverBudget { over_budget: self.plan.entrants[entrant].clone(), complaint };
        self.folder.map_or(Ok(()), |folder| folder.append(&entry)).map(|()| true)
    }
}

fn lock(desk: &Mutex<Desk>) -> MutexGuard<'_, Desk> {
    desk.lock().expect("no thread panics")
}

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
use crate::results::EndedGame;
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
    #[error(transparent)]
    Host(VoidCause),
    /// A plug-in game's referee failed by itself, which must not count against any bot either.
    #[error(transparent)]
    Referee(Void),
    /// The system would not start a thread.
    #[error("the host failed: cannot start a thread: {0}")]
    NoThread(std::io::Error),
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
    pub play: &'a (dyn Fn(&Fixture) -> Result<Outcome, Void> + Sync),
    /// Hears of each game, and so should be quick.
    pub on_progress: &'a (dyn Fn(&Progress) + Sync),
    /// Set it to stop.
    pub interrupt: &'a AtomicBool,
}

struct RunState {
    results: Results,
    next_series: usize,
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
            let state = self.play_all(RunState {
                results,
                next_series: 0,
                is_outdated: false,
                error: None,
            });
            match state.error {
                Some(error) => return Err(error),
                None if state.is_outdated => results = state.results,
                None => return Ok(state.results),
            }
        }
    }

    fn play_all(&self, state: RunState) -> RunState {
        let state = Mutex::new(state);
        thread::scope(|scope| {
            for _ in 0..self.jobs {
                if let Err(error) = (self.thread)().spawn_scoped(scope, || self.work(&state)) {
                    lock(&state).error = Some(RunError::NoThread(error));
                    break;
                }
            }
        });
        state.into_inner().expect("a panic has already ended the scope")
    }

    fn work(&self, shared: &Mutex<RunState>) {
        let mut state = lock(shared);
        while state.error.is_none() && !state.is_outdated {
            let number = state.next_series;
            let Some(series_state) = state.results.series_states.get_mut(number) else { break };
            if !series_state.wants(series_state.issued) {
                state.next_series += 1;
            } else if series_state.waiting.contains_key(&series_state.issued) {
                series_state.issued += 1;
            } else if self.interrupt.load(Ordering::Relaxed) {
                state.error = Some(RunError::Interrupted);
            } else if series_state.issued - series_state.counted >= MAX_AHEAD {
                // This is rare, and a wake-up would cost every game a system call.
                drop(state);
                thread::sleep(Duration::from_millis(10));
                state = lock(shared);
            } else {
                let game = series_state.issued;
                series_state.issued += 1;
                let fixture = series_state.series.fixture(self.plan, game);
                drop(state);
                let played = (self.play)(&fixture);
                state = lock(shared);
                if let Err(error) = self.hand_in(&mut state, number, game, fixture.seats, played) {
                    state.error.get_or_insert(error);
                }
            }
        }
    }

    fn hand_in(
        &self,
        state: &mut RunState,
        series_state: usize,
        game: u64,
        seats: Vec<usize>,
        played: Result<Outcome, Void>,
    ) -> Result<(), RunError> {
        let results = &mut state.results;
        let ending = match played {
            Ok(Outcome { result, usage }) => {
                for (&entrant, usage) in seats.iter().zip(&usage) {
                    state.is_outdated |= self.charge(results, entrant, usage.time)?;
                }
                Ending::Played(result)
            }
            Err(Void { cause: VoidCause::Cancelled, .. }) => return Err(RunError::Interrupted),
            Err(Void { cause: cause @ VoidCause::Host(_), .. }) => {
                return Err(RunError::Host(cause));
            }
            Err(void @ Void { cause: VoidCause::Referee(_), .. }) => {
                return Err(RunError::Referee(void));
            }
            Err(void) => Ending::Void { by: self.plan.entrants[seats[void.seat]].clone(), void },
        };
        if matches!(ending, Ending::Void { .. }) {
            let before = results.withdrawn().len();
            results.blame(self.plan, game, &ending);
            state.is_outdated |= results.withdrawn().len() > before;
        }

        results.progress.played += 1;
        let series_state = &mut results.series_states[series_state];
        series_state.waiting.insert(game, EndedGame { seats, ending, is_stored: false });
        while let Some(EndedGame { seats, ending, is_stored }) = series_state.take_next() {
            if is_stored {
                results.progress.resumed += 1;
                series_state.resumed += 1;
            } else if let Some(folder) = self.folder {
                folder.append_game(&series_state.series.key, series_state.counted, &ending)?;
            }
            series_state.count(self.plan, &seats, &ending);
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

fn lock(state: &Mutex<RunState>) -> MutexGuard<'_, RunState> {
    state.lock().expect("no thread panics")
}

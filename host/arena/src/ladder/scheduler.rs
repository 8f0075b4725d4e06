//! Keeps ratings fresh and the queue a little ahead of the workers.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use sutda_league::CpuBudget;
use sutda_rules::Conditions;
use sutda_sandbox::EngineParts;
use tokio::sync::watch;

use super::capacity::{Capacity, LiveWorkers, Load};
use super::dispatch::Dispatch;
use super::ledger::Spending;
use super::matchmaking::{Contender, Goal, Matchmaker, Pace};
use super::rating::Snapshot;
use super::{Board, Ledger, PendingSubmissions, PublishedStandings, Queue};
use crate::error::Result;
use crate::ids::{BatchId, LadderId};
use crate::store::{Contest, NewBatch, OpenBatch, Policy, Store, Version};

const PAUSE: Duration = Duration::from_millis(100);
/// While the players have a full backlog. A step takes CPU time from their games.
const LONG_PAUSE: Duration = Duration::from_millis(300);
const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(1);
/// It bounds one statement. The rest are planned at the next step.
const MAX_NEW_BATCHES: usize = 400;

pub struct Scheduler {
    pub store: Store,
    pub queue: Queue,
    /// What each game's own ladder is played under.
    pub ladders: Vec<Conditions>,
    pub parts: EngineParts,
    pub games_for_each_bot: u64,
    /// Unless a contest has its own.
    pub budget: CpuBudget,
    /// The server's own threads for ladder games.
    pub jobs: usize,
    pub pending_submissions: PendingSubmissions,
    pub published: PublishedStandings,
}

/// One ladder's board, and the task that rates it.
struct TrackedBoard {
    ledger: Ledger,
    wanted: WantedBoard,
    rater: watch::Sender<Option<Arc<Snapshot>>>,
    /// What the rater was last told, unless the ledger has changed since.
    rated_as_settled: Option<bool>,
}

/// A board that should be played now.
#[derive(Clone, PartialEq)]
struct WantedBoard {
    board: Board,
    max_seats: usize,
    budget: CpuBudget,
    /// A submission that was in time for this final is still being built or admitted.
    is_field_incomplete: bool,
}

/// All that can call for a new plan.
#[derive(PartialEq)]
struct Situation {
    revision: i64,
    boards: Vec<WantedBoard>,
    capacity: Capacity,
}

/// What the scheduler keeps from one step to the next.
#[derive(Default)]
struct SchedulerState {
    /// These two are read again after any write.
    policy: Policy,
    contests: Vec<(Contest, Conditions)>,
    boards: Vec<TrackedBoard>,
    planned_for: Option<Situation>,
    workers: LiveWorkers,
    dispatch: Dispatch,
    /// Open batches that are some bot's first.
    trials: HashSet<BatchId>,
    /// Open batches that must wait for older slow ones to end.
    held_back: HashSet<BatchId>,
    is_well_ahead: bool,
}

impl Scheduler {
    pub async fn run(self) {
        let mut state = SchedulerState::default();
        loop {
            let began = Instant::now();
            if let Err(error) = self.step(&mut state).await {
                tracing::warn!(%error, "cannot schedule games; trying again");
                state.boards.iter_mut().for_each(|board| board.ledger.invalidate());
                tokio::time::sleep(PAUSE_AFTER_ERROR).await;
            }
            let pause = if state.is_well_ahead {
                LONG_PAUSE
            } else {
                began.elapsed().clamp(PAUSE, LONG_PAUSE)
            };
            tokio::time::sleep(pause).await;
        }
    }

    async fn step(&self, state: &mut SchedulerState) -> Result<()> {
        let revision = self.store.revision().await?;
        if state.planned_for.as_ref().is_none_or(|last| last.revision != revision) {
            state.policy = self.store.policy().await?;
            state.contests = self.playable_contests().await?;
        }
        let worker_jobs = state.workers.jobs(&self.store).await?;
        let capacity = Capacity::of(worker_jobs.iter().copied().chain([self.jobs]));
        let situation = Situation { revision, boards: self.wanted_boards(state), capacity };
        if state.planned_for.take().as_ref() != Some(&situation) {
            let mut open = self.store.open_batches().await?;
            self.read_boards(&mut state.boards, &situation.boards, &open).await?;
            open.extend(self.plan(state, capacity).await?);
            state.dispatch.track(&open);
        }
        state.planned_for = Some(situation);

        for batch in state.dispatch.due().into_iter().filter(|id| !state.held_back.contains(id)) {
            self.queue.offer(batch, state.trials.contains(&batch)).await?;
            state.dispatch.note_offered(batch);
        }
        Ok(())
    }

    /// A contest that this release cannot play must not stop the others. Its own routes say why.
    async fn playable_contests(&self) -> Result<Vec<(Contest, Conditions)>> {
        let mut playable = Vec::new();
        for contest in self.store.unended_contests().await? {
            match self.store.conditions_of(&contest, &self.parts).await {
                Ok(conditions) => playable.push((contest, conditions)),
                Err(error) if error.is_outage() => return Err(error),
                Err(_) => {}
            }
        }
        Ok(playable)
    }

    fn wanted_boards(&self, state: &SchedulerState) -> Vec<WantedBoard> {
        let own =
            self.ladders.iter().map(|it| (Board::current(&it.stored(), &state.policy), it, None));
        let contests = state.contests.iter().map(|(contest, conditions)| {
            (Board::of_contest(contest, conditions.stored()), conditions, contest.budget)
        });
        let wanted =
            |(board, conditions, budget): (Board, &Conditions, Option<CpuBudget>)| WantedBoard {
                max_seats: *conditions.game.seats.end(),
                budget: budget.unwrap_or(self.budget),
                is_field_incomplete: board
                    .closed
                    .is_some_and(|at| self.pending_submissions.has_any_before(&board.ladder, at)),
                board,
            };
        own.chain(contests).map(wanted).collect()
    }

    async fn read_boards(
        &self,
        boards: &mut Vec<TrackedBoard>,
        all_wanted: &[WantedBoard],
        open: &[OpenBatch],
    ) -> Result<()> {
        let is_wanted = |ladder: &LadderId| all_wanted.iter().any(|it| it.board.ladder == *ladder);
        boards.retain(|tracked| is_wanted(&tracked.ledger.board.ladder));
        self.published.retain(is_wanted);
        for wanted in all_wanted {
            let is_this =
                |tracked: &TrackedBoard| tracked.ledger.board.ladder == wanted.board.ladder;
            let place = boards.iter().position(is_this).unwrap_or_else(|| {
                boards.push(TrackedBoard {
                    ledger: Ledger::new(wanted.board.clone()),
                    wanted: wanted.clone(),
                    rater: self.published.rater(),
                    rated_as_settled: None,
                });
                boards.len() - 1
            });
            let tracked = &mut boards[place];
            tracked.wanted = wanted.clone();
            if tracked.ledger.board != wanted.board {
                tracked.ledger = Ledger::new(wanted.board.clone());
            }
            if tracked.ledger.update(&self.store, open).await? {
                tracked.rated_as_settled = None;
            }
        }
        // Each ladder in turn is the first to be offered a thread that has come free.
        boards.rotate_left(1);
        Ok(())
    }

    /// Returns the batches that it added.
    async fn plan(&self, state: &mut SchedulerState, capacity: Capacity) -> Result<Vec<OpenBatch>> {
        let mut load = Load::default();
        let mut matchmakers = Vec::new();
        for tracked in &state.boards {
            matchmakers.push(self.matchmaker(tracked, capacity, &mut load).await?);
        }
        let may_plan = |place: usize| !state.boards[place].wanted.is_field_incomplete;
        let plans = plan_by_turns(&mut matchmakers, may_plan, &mut load);

        state.is_well_ahead = !load.wants_more(capacity);
        let mut added = Vec::new();
        let mut slow = Vec::new();
        state.trials.clear();
        for ((tracked, matchmaker), new) in state.boards.iter_mut().zip(matchmakers).zip(plans) {
            let ledger = &mut tracked.ledger;
            if !new.is_empty() {
                let Board { key, conditions, .. } = &ledger.board;
                let new = self.store.add_batches(key, conditions, &new).await?;
                added.extend_from_slice(&new);
                ledger.open.extend(new);
            }
            for (table, batch) in ledger.planned() {
                match matchmaker.pace_of_batch(&table, batch) {
                    Pace::Untried => _ = state.trials.insert(batch.id),
                    Pace::Slow if batch.failures == 0 => slow.push(batch.id),
                    _ => {}
                }
            }

            let is_settled = !tracked.wanted.is_field_incomplete
                && ledger.planned().next().is_none()
                && matchmaker.is_all_planned();
            let contest_in_final = ledger.board.final_games.and(ledger.board.ladder.contest());
            if let Some(contest) = contest_in_final.filter(|_| is_settled) {
                self.freeze(contest, ledger).await?;
            } else if tracked.rated_as_settled.replace(is_settled) != Some(is_settled) {
                tracked.rater.send_replace(Some(Arc::new(ledger.snapshot(is_settled))));
            }
        }
        slow.sort_unstable();
        state.held_back = slow.into_iter().skip(capacity.threads).collect();
        Ok(added)
    }

    async fn freeze(&self, contest: &str, ledger: &Ledger) -> Result<()> {
        let placings = ledger.snapshot(true).rate_aside().await?.placings(&ledger.versions);
        let placings: Vec<_> =
            ledger.versions.iter().map(|version| version.id).zip(placings).collect();
        if self.store.freeze(contest, &placings).await? {
            tracing::info!(contest, "the final has ended");
        }
        Ok(())
    }

    /// It also withdraws any bot that has used up its budget before it has had its games.
    async fn matchmaker(
        &self,
        TrackedBoard { ledger, wanted: WantedBoard { max_seats, budget, .. }, .. }: &TrackedBoard,
        capacity: Capacity,
        load: &mut Load,
    ) -> Result<Matchmaker> {
        let standings = self.published.of(&ledger.board.ladder);
        let charges = ledger.charges();
        let contender = |((version, spending), charge): ((&Version, Spending), &Spending)| {
            let rating =
                standings.as_ref().and_then(|standings| standings.ratings.get(&version.id));
            Contender {
                version: version.id,
                account: version.account_id,
                elo: rating.map_or(0.0, |(rating, _)| rating.elo),
                spending,
                is_over_budget: !version.is_mark() && budget.is_exceeded(charge.time, charge.games),
            }
        };
        let contenders: Vec<_> =
            ledger.versions.iter().zip(ledger.spending()).zip(&charges).map(contender).collect();
        let goal = match ledger.board.final_games {
            Some(games) => Goal::EachPair(games.into()),
            None => Goal::EachBot(self.games_for_each_bot),
        };
        let mut matchmaker = Matchmaker::new(contenders.clone(), *max_seats, goal, capacity);
        ledger.played().for_each(|(table, games)| matchmaker.note_played(&table, games));
        for (table, batch) in ledger.planned() {
            matchmaker.note_open(&table, batch, load);
        }
        for (place, bot) in contenders.iter().enumerate() {
            if bot.is_over_budget && matchmaker.lacks_games(place) {
                let complaint = budget.complaint(charges[place].time, charges[place].games);
                tracing::warn!(bot = ledger.versions[place].bot_id.0, "withdrawn for {complaint}");
                self.store.withdraw(bot.version, &complaint).await?;
            }
        }
        Ok(matchmaker)
    }
}

/// One batch from each board in turn, until none can add another.
fn plan_by_turns(
    matchmakers: &mut [Matchmaker],
    may_plan: impl Fn(usize) -> bool,
    load: &mut Load,
) -> Vec<Vec<NewBatch>> {
    let mut plans: Vec<_> = matchmakers.iter().map(|_| Vec::new()).collect();
    for round in 1..=MAX_NEW_BATCHES {
        for place in (0..plans.len()).filter(|&place| may_plan(place)) {
            plans[place].extend(matchmakers[place].next(load));
        }
        if plans.iter().all(|plan| plan.len() < round) {
            break;
        }
    }
    plans
}

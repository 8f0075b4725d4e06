//! Those of a student's games that their feedback draws on. It holds only a few, however many it is shown.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::sync::Arc;

use sutda_coach::{Coach, Report};
use sutda_rules::{Fault, FaultKind, StoredGame};

/// The leak report's, which take about a millisecond each.
const MAX_STUDIED: usize = 150;
const MAX_SHOWN_FAULTS: usize = 2;
/// Too few games are against any one of them to tell a leak from luck.
const CLASSMATES: &str = "classmates";

/// One game, from a student's side.
#[derive(Clone)]
pub struct StudentsGame {
    /// Whom it was against, if not classmates.
    pub baseline: Option<Arc<str>>,
    /// Its number in that run.
    pub number: u64,
    /// The student's.
    pub seat: usize,
    /// The game.
    pub stored: Arc<StoredGame>,
}

/// One kind of fault, with the first game that had it.
pub struct FaultCount {
    /// In how many games.
    pub games: u64,
    /// The first of them.
    pub fault: Fault,
    first: StudentsGame,
}

/// A game that is worth watching.
pub struct Exhibit {
    /// Why.
    pub title: String,
    /// Where to open it.
    pub round: u32,
    /// The game.
    pub game: StudentsGame,
}

/// What is kept of one student's games.
#[derive(Default)]
pub struct Showcase {
    faults: BTreeMap<FaultKind, FaultCount>,
    worst_loss: Option<StudentsGame>,
    best_win: Option<StudentsGame>,
    /// By deal and seat. All pairings get the same deals, whose luck must not be counted many times over.
    studied: BTreeMap<(String, usize, Option<Arc<str>>), StudentsGame>,
}

impl StudentsGame {
    /// By how much the student's score led the best of the others'.
    fn lead(&self) -> i64 {
        let scores = self.stored.result.scores.iter().enumerate();
        let others = scores.filter(|(seat, _)| *seat != self.seat).map(|(_, score)| *score);
        self.stored.result.scores[self.seat] - others.max().unwrap_or(0)
    }

    /// So that a choice does not depend on the order in which games were stored.
    fn place(&self) -> (&Option<Arc<str>>, u64) {
        (&self.baseline, self.number)
    }

    fn is_clean(&self) -> bool {
        self.stored.result.faults.is_empty()
    }
}

impl Showcase {
    /// Looks at one more game.
    pub fn add(&mut self, game: &StudentsGame) {
        let result = &game.stored.result;
        if let Some(fault) = result.fault_of(game.seat) {
            let first = || FaultCount { games: 0, fault: fault.clone(), first: game.clone() };
            let count = self.faults.entry(fault.kind).or_insert_with(first);
            if game.place() < count.first.place() {
                *count = FaultCount { games: count.games, ..first() };
            }
            count.games += 1;
        } else {
            let is_won = result.against_best(game.seat) == Ordering::Greater;
            let kept = if is_won { &mut self.best_win } else { &mut self.worst_loss };
            let merit = |game: &StudentsGame| (game.is_clean(), game.lead().abs());
            let is_better = |kept: &StudentsGame| {
                (merit(game), Reverse(game.place())) > (merit(kept), Reverse(kept.place()))
            };
            if kept.as_ref().is_none_or(is_better) {
                *kept = Some(game.clone());
            }
        }

        // Seeds differ by opponent at random, so keeping the lowest picks a random opponent.
        let seed = game.stored.seed.as_str();
        let deal = seed.split('-').next().unwrap_or(seed).to_owned();
        let key = (deal, game.seat, game.baseline.clone());
        let kept = self.studied.entry(key).or_insert_with(|| game.clone());
        if seed < kept.stored.seed.as_str() {
            *kept = game.clone();
        }
        if self.studied.len() > MAX_STUDIED {
            self.studied.pop_last();
        }
    }

    /// Each kind of fault that the bot had.
    pub fn faults(&self) -> Vec<&FaultCount> {
        self.faults.values().collect()
    }

    /// The leak report, if the game has one, and the games to watch.
    pub fn study(&self) -> (Option<Report>, Vec<Exhibit>) {
        let (mut coach, mut studied) = (Coach::new(), Vec::new());
        for game in self
            .studied
            .values()
            .filter(|it| it.stored.conditions.game.name == sutda_rules::sutda::NAME)
        {
            let Ok(mut record) = game.stored.record(None) else { continue };
            record.players[1 - game.seat].name =
                game.baseline.as_deref().unwrap_or(CLASSMATES).into();
            studied.extend(coach.add(&record, game.seat).ok().map(|()| game));
        }
        let report = (!studied.is_empty()).then(|| coach.report());

        let exhibit = |title: String, round, game: &StudentsGame| Exhibit {
            title,
            round,
            game: game.clone(),
        };
        let faults = self.faults.values().take(MAX_SHOWN_FAULTS).map(
            |FaultCount { fault, first, .. }| {
                exhibit(format!("Your bot {}", fault.kind.summary()), fault.round, first)
            },
        );
        let mut leaks = report.iter().flat_map(|report| &report.leaks);
        let leak = leaks.find(|leak| leak.id != sutda_coach::LeakKind::Forfeit).map(|leak| {
            let game = studied[leak.example.game as usize - 1];
            exhibit("Your costliest leak".to_owned(), leak.example.round, game)
        });
        let loss = self.worst_loss.iter().map(|game| {
            exhibit(if game.lead() < 0 { "Your worst loss" } else { "A draw" }.to_owned(), 0, game)
        });
        let win = self.best_win.iter().map(|game| exhibit("Your best win".to_owned(), 0, game));
        let exhibits = faults.chain(leak).chain(loss).chain(win).collect();
        (report, exhibits)
    }
}

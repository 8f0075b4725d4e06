//! Takes records one at a time and keeps only sums, so any number of games fits in memory.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use sutda_rules::sutda::{self, Rules, Sutda};
use sutda_rules::{Record, RecordError};

use crate::bands::{self, BETS, STRENGTHS};
use crate::evidence::{Evidence, Merit};
use crate::habits::Habits;
use crate::luck::Luck;
use crate::report::average;
use crate::review::{Finding, review};
use crate::view::View;
use crate::{Earnings, Example, Leak, LeakKind, Opponent, REPORT_FORMAT, Report, Row};

/// Why a record cannot be analysed.
#[derive(Debug, thiserror::Error)]
pub enum CoachError {
    /// It is of another game.
    #[error("only Sutda can be analysed, and this is a game of {0:?}")]
    NotSutda(String),
    /// It has no such seat, or no opponent for it.
    #[error("the game has no seat {0} with one opponent")]
    NoSuchSeat(usize),
    /// It cannot have been played.
    #[error(transparent)]
    Record(#[from] RecordError),
}

/// Studies one bot's games. The same records in the same order give the same report.
#[derive(Default)]
pub struct Coach {
    games: u64,
    studies: Vec<Study>,
    by_strength: [Tally; STRENGTHS.len()],
    by_bet: [Tally; BETS.len()],
}

/// The games against one opponent. What is a leak against one may be sound against another.
#[derive(Default)]
struct Study {
    opponent: String,
    results: Vec<Ordering>,
    all: Tally,
    forfeit_coins: i64,
    luck: Luck,
    habits: Habits,
    /// By kind and by the strength band of the bot's hand.
    evidence: BTreeMap<(LeakKind, usize), Evidence>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    rounds: u64,
    won: u64,
    died: u64,
    coins: i64,
}

impl Coach {
    /// A coach that has seen no game.
    pub fn new() -> Coach {
        Coach::default()
    }

    /// Studies one game in which the bot sat in `seat`. A refused record changes nothing.
    pub fn add(&mut self, record: &Record, seat: usize) -> Result<(), CoachError> {
        let views = finished_rounds(record, seat)?;
        let (me, opponent) = (&record.players[seat], &record.players[1 - seat]);
        self.games += 1;
        let game = self.games;
        let example = |round, text| Example {
            game,
            seed: record.seed.clone(),
            seat,
            opponent: opponent.name.clone(),
            round,
            text,
        };

        let known = self.studies.iter().position(|study| study.opponent == opponent.name);
        let index = known.unwrap_or_else(|| {
            self.studies.push(Study { opponent: opponent.name.clone(), ..Study::default() });
            self.studies.len() - 1
        });
        let study = &mut self.studies[index];

        let mut money = i64::from(record.settings.number(sutda::MONEY));
        for (view, round) in views.iter().zip(1..) {
            let band = bands::strength(view.wins);
            self.by_strength[band].add(view);
            self.by_bet[bands::bet(view.largest_bet_faced())].add(view);
            study.all.add(view);
            study.luck.watch(view);
            study.habits.watch(view);
            for (step, finding) in review(view) {
                let evidence = study.evidence.entry((finding.kind, band)).or_default();
                evidence.add(finding, view.wins, bands::strength(view.op_wins), || {
                    example(round, view.describe(step))
                });
            }
            money += view.result;
        }

        study.results.push(me.score.cmp(&opponent.score));
        study.forfeit_coins += me.score - money;
        if let Some(fault) = me.fault.as_ref().filter(|fault| fault.forfeit) {
            let finding = Finding::exact(LeakKind::Forfeit, money as f64);
            let evidence = study.evidence.entry((LeakKind::Forfeit, 0)).or_default();
            let text = || format!("{} in {}: {}", fault.kind, fault.hook, fault.message);
            evidence.add(finding, 0, 0, || example(fault.round, text()));
        }
        Ok(())
    }

    /// What the games so far show.
    pub fn report(&self) -> Report {
        let opponent = |study: &Study| Opponent {
            name: study.opponent.clone(),
            outcome: outcome(std::slice::from_ref(study)),
        };
        let rows = |labels: &[&str], tallies: &[Tally]| {
            labels.iter().zip(tallies).map(|(label, tally)| tally.row(label, self.games)).collect()
        };
        Report {
            format: REPORT_FORMAT,
            outcome: outcome(&self.studies),
            opponents: self.studies.iter().map(opponent).collect(),
            by_strength: rows(&STRENGTHS, &self.by_strength),
            by_bet: rows(&BETS, &self.by_bet),
            leaks: self.leaks(),
        }
    }

    fn leaks(&self) -> Vec<Leak> {
        let mut leaks = BTreeMap::<LeakKind, (Merit, Leak)>::new();
        for study in &self.studies {
            for (&(kind, _), evidence) in &study.evidence {
                let (Some(cost), Some((merit, example))) =
                    (evidence.cost(kind, &study.habits), &evidence.example)
                else {
                    continue;
                };
                let (best, leak) =
                    leaks.entry(kind).or_insert_with(|| (*merit, costless(kind, example.clone())));
                leak.rounds += evidence.rounds;
                leak.coins_per_game += average(cost, self.games);
                leak.exact &= !evidence.has_estimates;
                if merit > best {
                    (*best, leak.example) = (*merit, example.clone());
                }
            }
        }
        let mut leaks: Vec<Leak> = leaks.into_values().map(|(_, leak)| leak).collect();
        leaks.sort_by(|one, other| other.coins_per_game.total_cmp(&one.coins_per_game));
        leaks
    }
}

fn costless(kind: LeakKind, example: Example) -> Leak {
    let wording = kind.wording();
    Leak {
        id: kind,
        rounds: 0,
        coins_per_game: 0.0,
        exact: true,
        title: wording.title.to_owned(),
        advice: wording.advice.to_owned(),
        method: wording.method.to_owned(),
        example,
    }
}

fn finished_rounds(record: &Record, seat: usize) -> Result<Vec<View>, CoachError> {
    if record.game != sutda::NAME {
        return Err(CoachError::NotSutda(record.game.clone()));
    }
    if seat > 1 || record.players.len() != 2 {
        return Err(CoachError::NoSuchSeat(seat));
    }
    let rules = Rules::of(&record.settings);
    let mut money = [record.settings.number(sutda::MONEY); 2];
    let mut views = Vec::with_capacity(record.rounds.len());
    for round in record.rounds_of::<Sutda>()?.iter().take_while(|round| round.winner.is_some()) {
        let view = View::of(round, seat, rules, money)
            .map_err(|why| RecordError::Round(views.len() + 1, why.into()))?;
        views.push(view);
        money = round.money;
    }
    Ok(views)
}

fn outcome(studies: &[Study]) -> Earnings {
    let results = || studies.iter().flat_map(|study| &study.results);
    let count = |wanted| results().filter(|&&result| result == wanted).count() as u64;
    let games = results().count() as u64;
    let per_game = |coins: fn(&Study) -> f64| average(studies.iter().map(coins).sum(), games);
    let in_rounds = per_game(|study| study.all.coins as f64);
    let luck_per_game = per_game(|study| study.luck.coins());
    let forfeits_per_game = per_game(|study| study.forfeit_coins as f64);
    Earnings {
        games,
        wins: count(Ordering::Greater),
        draws: count(Ordering::Equal),
        losses: count(Ordering::Less),
        rounds: studies.iter().map(|study| study.all.rounds).sum(),
        coins_per_game: in_rounds + forfeits_per_game,
        play_per_game: in_rounds - luck_per_game,
        luck_per_game,
        forfeits_per_game,
    }
}

impl Tally {
    fn add(&mut self, view: &View) {
        self.rounds += 1;
        self.won += u64::from(view.won);
        self.died += u64::from(view.died());
        self.coins += view.result;
    }

    fn row(&self, label: &str, games: u64) -> Row {
        Row {
            label: label.to_owned(),
            rounds: self.rounds,
            won: self.won,
            died: self.died,
            coins_per_round: average(self.coins as f64, self.rounds),
            coins_per_game: average(self.coins as f64, games),
        }
    }
}

//! A run's results as users and their scripts see them.

use std::collections::BTreeMap;

use serde::Serialize;
use sutda_rules::{Fault, FaultKind, GameInfo, Seed, StoredConditions, Void, VoidCause, quantity};

use crate::standing::{Standing, standings};
use crate::stats::{Meeting, Score, SprtResult};
use crate::{FieldResult, Plan, Results, Schedule, VOIDS_TO_WITHDRAW};

const SUMMARY_FORMAT: u32 = 1;

/// It does not depend on threads, the machine or interruptions.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// The version of this format.
    pub format: u32,
    /// The run's seed.
    pub seed: Seed,
    /// What the games were played under.
    #[serde(flatten)]
    pub conditions: StoredConditions,
    /// Players at one table.
    pub seats: usize,
    /// Games with a result.
    pub games: u64,
    /// In the plan's order for a match, and otherwise by rank.
    pub players: Vec<Standing>,
    /// Each two who met, in the order of `players`.
    pub pairings: Vec<Pairing>,
    /// Entrants who were not admitted, or were withdrawn.
    pub rejected: Vec<LeftOut>,
    /// Files that were not taken for entrants.
    pub passed_over: Vec<LeftOut>,
    /// For each player, its first fault of each kind.
    pub fault_examples: Vec<FaultExample>,
    /// Games that count for nobody, caused by bots that are still in.
    pub voids: Vec<VoidGame>,
    /// What a reader should know before trusting the standings. They may be published.
    pub notes: Vec<String>,
    /// For a match under the test.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<SprtResult>,
    /// For a match against a field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<FieldResult>,
}

/// How two players fared against each other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Pairing {
    /// Their names.
    pub players: [String; 2],
    /// How often each scored more than the other.
    pub wins: [u64; 2],
    /// How often they scored the same.
    pub draws: u64,
}

/// Something that took no part, and why.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct LeftOut {
    /// The entrant's or the file's.
    pub name: String,
    /// It may quote a stranger's file.
    pub reason: String,
    /// As much of the reason as may be published.
    #[serde(skip)]
    pub public_reason: String,
}

impl LeftOut {
    /// Of `reason`, which may quote a file or give its path, only `public_reason` is published.
    pub fn new(name: String, reason: String, public_reason: &str) -> LeftOut {
        LeftOut { name, reason, public_reason: public_reason.to_owned() }
    }
}

/// A fault, with what is needed to see it again.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FaultExample {
    /// Who faulted.
    pub name: String,
    /// In how many games it had a fault of this kind.
    pub count: u64,
    /// The first of them.
    pub fault: Fault,
    /// That game's number in the run, from 1.
    pub number: u64,
    /// That game's own seed.
    pub seed: Seed,
    /// That game's players, in seat order.
    pub seats: Vec<String>,
}

/// A game that the watchdog stopped, or in which a referee failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct VoidGame {
    /// Who brought it about, or `nobody`.
    pub name: String,
    /// Where, and by how much.
    #[serde(flatten)]
    pub void: Void,
}

impl Summary {
    /// Rates the players of a finished run.
    pub fn new(
        game: &GameInfo,
        conditions: StoredConditions,
        plan: &Plan,
        results: &Results,
    ) -> Summary {
        let meetings = meetings(results);
        let mut standings = standings(game, plan, results, &meetings);
        if !plan.schedule.is_comparison() {
            standings.sort_by(|(_, a), (_, b)| {
                (a.group, a.rank, &a.name).cmp(&(b.group, b.rank, &b.name))
            });
        }
        let (order, players): (Vec<_>, Vec<_>) = standings.into_iter().unzip();

        let withdrawn = results.withdrawn();
        let rejected =
            withdrawn.iter().map(|&entrant| withdrawal(plan, results, entrant)).collect();
        let (voids, notes) = voids(plan, results, &withdrawn);
        let (sprt, field) = comparison(plan, results);
        Summary {
            format: SUMMARY_FORMAT,
            seed: plan.seed.clone(),
            conditions,
            seats: results
                .series_states
                .first()
                .map_or(plan.seats, |series_state| series_state.series.seats()),
            games: results.series_states.iter().map(|series_state| series_state.tally.games).sum(),
            pairings: pairings(plan, &order, &meetings),
            fault_examples: fault_examples(plan, results, &order),
            players,
            rejected,
            passed_over: Vec::new(),
            voids,
            notes,
            sprt,
            field,
        }
    }

    /// Whether some players never met the rest, even through others, so that ranks hold only within
    /// each group.
    pub fn has_groups(&self) -> bool {
        self.players.iter().any(|player| player.group.is_some())
    }

    /// Whether the players have a [`crate::MeanScore`].
    pub fn has_mean_scores(&self) -> bool {
        self.players.iter().any(|player| player.mean.is_some())
    }

    /// For each player, its results against each player, in the order of `players`.
    pub fn cross_table(&self) -> Vec<Vec<Option<Score>>> {
        let places: BTreeMap<_, _> =
            self.players.iter().map(|player| &player.name).zip(0..).collect();
        let mut table = vec![vec![None; places.len()]; places.len()];
        for Pairing { players, wins: [wins, losses], draws } in &self.pairings {
            let [a, b]: [usize; 2] = players.each_ref().map(|name| places[name]);
            let score = Score { wins: *wins, draws: *draws, losses: *losses };
            (table[a][b], table[b][a]) = (Some(score), Some(score.reversed()));
        }
        table
    }
}

/// Those that blame nobody have no limit, so one of them stands for all, and a note counts them.
fn voids(plan: &Plan, results: &Results, withdrawn: &[usize]) -> (Vec<VoidGame>, Vec<String>) {
    let still_in = (0..plan.entrants.len()).filter(|entrant| !withdrawn.contains(entrant));
    let all =
        still_in.flat_map(|entrant| results.voids_of(entrant).map(move |void| (entrant, void)));
    let (blamed, others): (Vec<_>, Vec<_>) =
        all.partition(|(_, void)| void.cause.blames_the_seat());
    let game = |name: &str, void: &Void| VoidGame { name: name.to_owned(), void: void.clone() };
    let blamed = blamed.iter().map(|&(entrant, void)| game(&plan.entrants[entrant].name, void));
    let example = others.first().map(|(_, void)| game("nobody", void));
    let note = example.is_some().then(|| {
        format!(
            "The referee failed in {} that no one bot is to blame for. They are left out, which can favour a bot that was losing them.",
            quantity::counted(others.len() as u64, "game")
        )
    });
    (blamed.chain(example).collect(), Vec::from_iter(note))
}

fn comparison(plan: &Plan, results: &Results) -> (Option<SprtResult>, Option<FieldResult>) {
    let Some(tally) = results.series_states.first().map(|series_state| &series_state.tally) else {
        return (None, None);
    };
    match plan.schedule {
        Schedule::Match(test) => (test.map(|test| test.result(&tally.pairs)), None),
        Schedule::Field(measure, test) => {
            let sprt = test.map(|test| SprtResult {
                test,
                ..measure.test_of_pairs(test).result(&tally.pairs)
            });
            // An interval cannot allow for a match that stops when it likes what it sees.
            let tested = |field: FieldResult| FieldResult {
                shown: sprt.map_or(field.shown, |sprt| sprt.shown),
                ..field
            };
            (
                sprt,
                FieldResult::of(measure, &Vec::from_iter(tally.gaps.values().copied())).map(tested),
            )
        }
        Schedule::RoundRobin | Schedule::Sample(_) | Schedule::Gauntlet(_) => (None, None),
    }
}

fn withdrawal(plan: &Plan, results: &Results, entrant: usize) -> LeftOut {
    let mut voids = results.voids_of(entrant);
    let first_void = voids.find(|void| void.cause.blames_the_seat());
    let voids = format!("making {VOIDS_TO_WITHDRAW} of them void");
    let (cause, secret) = match (results.over_budget.get(&entrant), first_void) {
        (Some(complaint), _) => (complaint.clone(), String::new()),
        // The referee's words may quote a move, or hidden cards.
        (_, Some(Void { cause: VoidCause::StrangeMove(why), .. })) => (
            format!("{voids} with moves that the referee fails on"),
            format!(": {}", Vec::from_iter(why.lines().map(str::trim)).join(". ")),
        ),
        (_, Some(Void { hook, cause, .. })) => {
            (format!("{voids} (in {hook} it {cause})"), String::new())
        }
        (None, None) => unreachable!("it was withdrawn for one or the other"),
    };
    let public = format!("withdrawn with all its games, for {cause}");
    LeftOut::new(plan.entrants[entrant].name.clone(), format!("{public}{secret}"), &public)
}

fn meetings(results: &Results) -> Vec<Meeting> {
    let all = results.series_states.iter().flat_map(|series_state| &series_state.tally.meetings);
    all.map(|(&(a, b, cluster), &score)| Meeting {
        players: [a as usize, b as usize],
        cluster,
        score,
    })
    .collect()
}

fn pairings(plan: &Plan, order: &[usize], meetings: &[Meeting]) -> Vec<Pairing> {
    let places: BTreeMap<usize, usize> = order.iter().copied().zip(0..).collect();
    let mut totals = BTreeMap::<[usize; 2], Score>::new();
    for meeting in meetings {
        let [a, b] = meeting.players.map(|entrant| places[&entrant]);
        let (pair, score) =
            if a < b { ([a, b], meeting.score) } else { ([b, a], meeting.score.reversed()) };
        *totals.entry(pair).or_default() += score;
    }
    let pairing = |(pair, score): ([usize; 2], Score)| Pairing {
        players: pair.map(|place| plan.entrants[order[place]].name.clone()),
        wins: [score.wins, score.losses],
        draws: score.draws,
    };
    totals.into_iter().map(pairing).collect()
}

fn fault_examples(plan: &Plan, results: &Results, order: &[usize]) -> Vec<FaultExample> {
    let name = |entrant: usize| plan.entrants[entrant].name.clone();
    let mut examples = BTreeMap::<(Option<usize>, FaultKind), FaultExample>::new();
    for series_state in &results.series_states {
        for (&(entrant, kind), seen) in &series_state.tally.faults {
            let first = || {
                let fixture = series_state.series.fixture(plan, seen.first_game);
                FaultExample {
                    name: name(entrant),
                    count: 0,
                    fault: seen.first.clone(),
                    number: results.numbering.number_of(&series_state.series, seen.first_game),
                    seed: fixture.seed,
                    seats: fixture.seats.into_iter().map(name).collect(),
                }
            };
            let place = order.iter().position(|&other| other == entrant);
            examples.entry((place, kind)).or_insert_with(first).count += seen.count;
        }
    }
    examples.into_values().collect()
}

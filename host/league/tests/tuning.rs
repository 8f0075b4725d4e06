//! The search and the test against a field, on made-up games whose truth is known.

use std::convert::Infallible;

use sutda_league::Entrant;
use sutda_league::stats::{Pentanomial, Sprt, Verdict};
use sutda_league::tuning::{Merit, Task, Trial, search};
use sutda_rules::{
    Dice, EngineName, Limits, Purpose, Referee, Seed, Settings, StoredConditions, sutda::Sutda,
};

const SEEDS: u32 = 40;

fn happens(dice: &mut Dice, chance: f64) -> bool {
    f64::from(dice.below(1_000_000)) < chance * 1e6
}

/// What the search answers, for each seed, when a game is won with `chance`. No luck is shared between
/// the games of a deal, which is the hardest case.
fn answers(ranges: &[&str], chance: fn(&[f64]) -> f64) -> Vec<Vec<f64>> {
    let answer = |seed: u32| {
        let task = Task {
            conditions: StoredConditions {
                game_sha256: None,
                game: "sutda".into(),
                engine: EngineName::of([("rules", 1)]),
                settings: Settings::defaults(&Sutda::info(), Purpose::Practice),
                limits: Limits::default(),
                terms: Default::default(),
            },
            bot: Entrant::default(),
            opponents: vec![Entrant::default()],
            ranges: ranges.iter().map(|range| range.parse().unwrap()).collect(),
            games: 6000,
            seed: Seed::new(seed.to_string()),
        };
        let mut dice = task.seed.dice_for("games");
        let mut play = |trials: &[Trial]| {
            let merit = |trial: &Trial| {
                let values: Vec<_> =
                    trial.params.iter().map(|(_, it)| it.parse().unwrap()).collect();
                Merit {
                    value: happens(&mut dice, chance(&values)).into(),
                    margin: 0,
                    faulted: false,
                }
            };
            Ok::<_, Infallible>(trials.iter().map(merit).collect())
        };
        let found = search(&task, &mut play).unwrap();
        assert!((5400..=6000).contains(&found.games), "{}", found.games);
        task.ranges.iter().zip(found.best).map(|(range, at)| range.at(at)).collect()
    };
    (0..SEEDS).map(answer).collect()
}

/// How much of the best chance the answers give up, on average.
fn regret(ranges: &[&str], best: f64, chance: fn(&[f64]) -> f64) -> f64 {
    best - answers(ranges, chance).iter().map(|values| chance(values)).sum::<f64>()
        / f64::from(SEEDS)
}

fn bump(value: f64, at: f64, width: f64) -> f64 {
    (-((value - at) / width).powi(2)).exp()
}

#[test]
fn it_climbs_a_gentle_hill_in_five_parameters() {
    let ranges = ["a=0..1", "b=0..1", "c=0..1", "d=0..1", "e=0..1"];
    let hill = |at: &[f64]| {
        let away = at.iter().zip([0.2, 0.9, 0.5, 0.7, 0.0]).map(|(at, best)| (at - best).powi(2));
        0.7 - 0.4 * away.sum::<f64>()
    };
    let regret = regret(&ranges, 0.7, hill);
    assert!(regret < 0.025, "{regret}, where the middle of the ranges gives up 0.216");
}

#[test]
fn it_finds_a_narrow_peak_beside_a_broad_one() {
    let peaks = |at: &[f64]| 0.2 + 0.3 * bump(at[0], -20.0, 25.0) + 0.6 * bump(at[0], 35.0, 6.0);
    let regret = regret(&["a=-50.0..50.0"], 0.8, peaks);
    assert!(regret < 0.04, "{regret}, where the broad peak gives up 0.3");
}

#[test]
fn it_finds_the_one_whole_number_that_works_even_at_an_end() {
    assert!(
        answers(&["a=1..12"], |at| if at[0] == 7.0 { 0.7 } else { 0.2 })
            .iter()
            .all(|at| *at == [7.0])
    );
    assert!(
        answers(&["a=1..12"], |at| if at[0] == 12.0 { 0.7 } else { 0.2 })
            .iter()
            .all(|at| *at == [12.0])
    );
}

/// Between equals, 30 Elo is 54.3% of the points.
#[test]
fn the_test_against_a_field_errs_about_one_time_in_twenty() {
    let test = Sprt { elo0: 0.0, elo1: 30.0 }.against_field();
    for (chance, wrong) in [(0.5, Verdict::Stronger), (0.543, Verdict::Weaker)] {
        let mut dice = Seed::new("field").dice_for(&chance.to_string());
        let mut verdict = || {
            let mut pairs = Pentanomial::default();
            while !test.is_finished(&pairs) {
                for _ in 0..20 {
                    let [new, old] =
                        [chance, 0.5].map(|chance| usize::from(happens(&mut dice, chance)));
                    pairs.0[2 + 2 * new - 2 * old] += 1;
                }
            }
            test.result(&pairs).verdict
        };
        let errors = (0..400).filter(|_| verdict() == wrong).count();
        assert!((8..=32).contains(&errors), "{errors} of 400");
    }
}

//! Reference values, and intervals at their extremes.

use sutda_league::stats::{
    Meeting, Pentanomial, Rating, Score, Sprt, against_marks, cluster_of, log_strengths, ranks,
    ratings, win_rate_interval,
};
use sutda_rules::Seed;

fn won(wins: u64, losses: u64) -> Score {
    Score { wins, draws: 0, losses }
}

#[test]
fn the_fit_matches_choix() {
    let meetings = [([0, 1], 2), ([1, 2], 1), ([2, 0], 1)].map(|(players, wins)| Meeting {
        players,
        cluster: 0,
        score: won(wins, 0),
    });
    for (found, expected) in
        log_strengths(3, &meetings, 0.0).into_iter().zip([0.419618, -0.419618, 0.0])
    {
        assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
    }
}

#[test]
fn the_sprt_matches_fastchess() {
    let cases = [
        ([223, 9863, 21279, 10037, 246], 0.5, 2.5, -3.07),
        ([871, 26175, 55983, 26678, 821], 0.0, 2.0, -4.98),
    ];
    for (pairs, elo0, elo1, expected) in cases {
        let llr = Sprt { elo0, elo1 }.llr(&Pentanomial(pairs));
        assert!((llr - expected).abs() < 0.005, "{llr} is not {expected}");
    }
    assert!((Sprt::bound() - 2.944).abs() < 0.0005);
}

#[test]
fn intervals_have_width_at_the_extremes_and_with_no_variance() {
    let [none, all, level] =
        [won(0, 2), won(2, 0), won(1, 1)].map(|pair| win_rate_interval(&[pair; 75], 2));
    // The exact bound for 75 samples without a success is 4.8%.
    assert!(none[0] == 0.0 && (0.045..0.055).contains(&none[1]), "{none:?}");
    assert!(all[1] == 1.0 && (0.945..0.955).contains(&all[0]), "{all:?}");
    assert!((0.47..0.49).contains(&level[0]) && (0.51..0.53).contains(&level[1]), "{level:?}");
    assert!(win_rate_interval(&[won(2, 0)], 2)[0] < 0.25);
}

#[test]
fn groups_that_never_met_are_rated_and_ranked_apart() {
    let meeting = |players, cluster| Meeting { players, cluster, score: won(3, 1) };
    let meetings = |pairs: &[[usize; 2]]| -> Vec<_> {
        pairs.iter().flat_map(|&pair| (0..20).map(move |cluster| meeting(pair, cluster))).collect()
    };
    let together = ratings(6, &meetings(&[[0, 1], [2, 3], [3, 4]]), 2);
    let alone = ratings(2, &meetings(&[[0, 1]]), 2)[0].unwrap();
    assert_eq!((together[0], together[5]), (Some(Rating { group: 1, ..alone }), None));
    let rated: Vec<_> = together.into_iter().flatten().collect();
    assert!(rated.iter().all(|rating| rating.interval[1] - rating.interval[0] < 300.0));
    assert_eq!(ranks(&rated), [1, 2, 1, 2, 3]);
}

#[test]
fn a_true_lead_over_the_marks_falls_inside_its_interval_about_95_times_in_100() {
    const TRIALS: usize = 400;
    let mut dice = Seed::new("marks").deals();
    let fields: [(&[f64], &[usize]); 3] = [
        (&[100.0, 0.0], &[1]),
        (&[50.0, -150.0, 0.0, 150.0], &[1, 2, 3]),
        (&[0.0, 80.0, -60.0, 200.0, 30.0], &[4]),
    ];
    for (elos, marks) in fields {
        let truth =
            elos[0] - marks.iter().map(|&mark| elos[mark]).sum::<f64>() / marks.len() as f64;
        let mut covers = || {
            let pairs = (0..elos.len()).flat_map(|one| (0..one).map(move |other| [other, one]));
            let deals = pairs.flat_map(|players| (0..50).map(move |deal| (players, deal)));
            let meetings = Vec::from_iter(deals.map(|(players, deal)| {
                let chance =
                    1.0 / (1.0 + 10f64.powf((elos[players[1]] - elos[players[0]]) / 400.0));
                let wins = (0..2)
                    .filter(|_| f64::from(dice.below(10_000)) < chance * 10_000.0)
                    .count() as u64;
                Meeting { players, cluster: cluster_of(deal), score: won(wins, 2 - wins) }
            }));
            let rated = Vec::from_iter(ratings(elos.len(), &meetings, 2).into_iter().flatten());
            let [low, high] = against_marks(&rated, marks)[0].interval;
            (low..=high).contains(&truth)
        };
        let covered = (0..TRIALS).filter(|_| covers()).count() as f64 / TRIALS as f64;
        assert!((0.93..0.99).contains(&covered), "{elos:?}: {covered}");
    }
}

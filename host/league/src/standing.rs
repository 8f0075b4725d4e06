//! Each player's line in a run's standings.

use std::collections::BTreeMap;

use serde::Serialize;
use sutda_rules::{GameInfo, Params};

use crate::stats::{self, Cluster, Meeting, Score, rounded};
use crate::tally::Showing;
use crate::{Plan, Results};

/// One player's line in the standings. At a larger table a win is sole first place, and a draw is
/// shared first place.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/formats.md describes each field")]
pub struct Standing {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    pub sha256: String,
    #[serde(skip_serializing_if = "Params::is_empty")]
    pub params: Params,
    pub rank: u32,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub faults: u64,
    pub short_of_fuel: u64,
    pub win_rate: f64,
    pub win_rate_ci: [f64; 2],
    pub elo: f64,
    pub elo_ci: [f64; 2],
    #[serde(flatten)]
    pub mean: Option<MeanScore>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<usize>,
}

/// A player's mean score, in a game where that owes nothing to its opponents.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct MeanScore {
    /// For one game.
    pub mean_score: f64,
    /// `None` if all its games were on one deal.
    pub mean_score_ci: Option<[f64; 2]>,
}

impl MeanScore {
    fn of(clusters: &[Showing]) -> MeanScore {
        let sums: Vec<_> = clusters.iter().map(|it| (it.results.games(), it.score_sum)).collect();
        let games: u64 = sums.iter().map(|(games, _)| games).sum();
        // Such a score is never negative, however wide a few games leave the interval.
        let shown = |end: f64| rounded(end.max(0.0), 2);
        MeanScore {
            mean_score: rounded(sums.iter().map(|(_, sum)| sum).sum::<f64>() / games as f64, 2),
            mean_score_ci: stats::mean_interval(&sums).map(|ends| ends.map(shown)),
        }
    }
}

/// For each entrant who has played, in the plan's order.
pub(crate) fn standings(
    game: &GameInfo,
    plan: &Plan,
    results: &Results,
    meetings: &[Meeting],
) -> Vec<(usize, Standing)> {
    let Some(series) = results.series_states.first().map(|series_state| &series_state.series)
    else {
        return Vec::new();
    };
    let sample = stats::results_per_sample(series.seats());
    let ratings = stats::ratings(plan.entrants.len(), meetings, sample);
    let rated: Vec<_> =
        ratings.into_iter().enumerate().filter_map(|(e, r)| Some((e, r?))).collect();
    let ranks = stats::ranks(&rated.iter().map(|(_, rating)| *rating).collect::<Vec<_>>());
    let has_groups = rated.iter().any(|(_, rating)| rating.group > 0);

    let mut clusters = vec![BTreeMap::<Cluster, Showing>::new(); plan.entrants.len()];
    let mut faults = vec![0; plan.entrants.len()];
    for tally in results.series_states.iter().map(|series_state| &series_state.tally) {
        for (&(entrant, cluster), &showing) in &tally.showings {
            *clusters[entrant as usize].entry(cluster).or_default() += showing;
        }
        tally.faults.iter().for_each(|((entrant, _), seen)| faults[*entrant] += seen.count);
    }
    let standing = |((entrant, rating), rank): ((usize, stats::Rating), u32)| {
        let showings: Vec<_> = clusters[entrant].values().copied().collect();
        let clusters: Vec<_> = showings.iter().map(|showing| showing.results).collect();
        let total: Score = clusters.iter().copied().sum();
        let win_rate = total.wins as f64 / total.games() as f64;
        let [low, high] = stats::win_rate_interval(&clusters, series.games_per_deal());
        let standing = Standing {
            name: plan.entrants[entrant].name.clone(),
            path: None,
            sha256: plan.entrants[entrant].sha256.clone(),
            params: plan.entrants[entrant].params.clone(),
            rank,
            wins: total.wins,
            draws: total.draws,
            losses: total.losses,
            faults: faults[entrant],
            short_of_fuel: showings.iter().map(|showing| showing.short_of_fuel).sum(),
            win_rate,
            win_rate_ci: [rounded(low, 6).min(win_rate), rounded(high, 6).max(win_rate)],
            elo: rating.elo,
            elo_ci: rating.interval,
            mean: game.has_own_scores.then(|| MeanScore::of(&showings)),
            group: has_groups.then_some(rating.group + 1),
        };
        (entrant, standing)
    };
    rated.into_iter().zip(ranks).map(standing).collect()
}

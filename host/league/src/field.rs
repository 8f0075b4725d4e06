//! Which of two bots does better against a field, from their games on the same deals.

use serde::{Deserialize, Serialize};
use sutda_rules::GameInfo;

use crate::stats::{Sprt, Verdict, mean_interval, rounded};
use crate::tally::{Showing, Tally};

/// One imagined game that only the first bot wins, and one that only the second does. They keep a few
/// like games from passing for certainty.
const IMAGINED_GAMES: [(u64, f64); 2] = [(1, 1.0), (1, -1.0)];

/// What says how well a bot did in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    /// 1 for a win, and a half for a draw.
    Points,
    /// Its own score, where that owes nothing to the opponent.
    Score,
}

impl Measure {
    /// The one that tells the most in this game.
    pub fn of(game: &GameInfo) -> Measure {
        if game.has_own_scores { Measure::Score } else { Measure::Points }
    }

    /// A mean of it, for people.
    pub fn show(self, mean: f64) -> String {
        match self {
            Measure::Points => format!("{:.1}%", mean * 100.0),
            Measure::Score => format!("{mean:.1}"),
        }
    }

    /// What such a mean is called.
    pub fn name(self) -> &'static str {
        match self {
            Measure::Points => "share of the points",
            Measure::Score => "mean score",
        }
    }

    /// The test that the pairs of a match against a field are put to. Two own scores compare as in a
    /// game between the two bots.
    pub(crate) fn test_of_pairs(self, wanted: Sprt) -> Sprt {
        match self {
            Measure::Points => wanted.against_field(),
            Measure::Score => wanted,
        }
    }

    fn sum(self, showing: &Showing) -> f64 {
        match self {
            Measure::Points => showing.results.points(),
            Measure::Score => showing.score_sum,
        }
    }
}

/// How the first two players of a run fared against the others.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FieldResult {
    /// What the figures are of.
    pub measure: Measure,
    /// Each one's mean for a game.
    pub means: [f64; 2],
    /// The first one's less the second's.
    pub gain: f64,
    /// `None` after a single deal.
    pub gain_ci: Option<[f64; 2]>,
    /// What the games show of the first one.
    pub shown: Verdict,
}

impl FieldResult {
    /// `None` unless both have played on some deal.
    pub(crate) fn of(measure: Measure, tally: &Tally) -> Option<FieldResult> {
        let firsts = tally.showings.iter().filter(|((entrant, _), _)| *entrant == 0);
        let mean = |showing: &Showing| measure.sum(showing) / showing.results.games() as f64;
        let clusters = firsts.filter_map(|(&(_, cluster), first)| {
            let second = tally.showings.get(&(1, cluster))?;
            Some((first.results.games(), [mean(first), mean(second)]))
        });
        let clusters: Vec<_> = clusters.collect();
        let games =
            Some(clusters.iter().map(|(games, _)| games).sum::<u64>()).filter(|&n| n > 0)?;
        let overall = |bot: usize| {
            let sums = clusters.iter().map(|(games, means)| *games as f64 * means[bot]);
            sums.sum::<f64>() / games as f64
        };
        let means = [0, 1].map(overall);
        let gain = means[0] - means[1];

        let gap =
            |&(games, [first, second]): &(u64, [f64; 2])| (games, games as f64 * (first - second));
        let mut gaps: Vec<_> = clusters.iter().map(gap).collect();
        if measure == Measure::Points {
            gaps.extend(IMAGINED_GAMES);
        }
        let interval = mean_interval(&gaps).map(|[low, high]| [low.min(gain), high.max(gain)]);
        let shown = match interval {
            Some([low, _]) if low > 0.0 => Verdict::Stronger,
            Some([_, high]) if high < 0.0 => Verdict::Weaker,
            _ => Verdict::Undecided,
        };
        let round = |figure| rounded(figure, 6);
        let gain_ci = interval.map(|ends| ends.map(round));
        Some(FieldResult { measure, means: means.map(round), gain: round(gain), gain_ci, shown })
    }
}

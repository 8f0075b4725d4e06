//! Which of two bots does better against a field, from their games on the same deals.

use serde::{Deserialize, Serialize};
use sutda_rules::{GameInfo, GameResult};

use crate::stats::{Sprt, Verdict, rounded, student_95};

/// The squared gaps of two imagined deals, one that only the first bot wins and one that only the
/// second does. They keep a few like deals from passing for certainty.
const IMAGINED_SQUARES: f64 = 2.0;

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

    /// For one seat of a game of two.
    pub(crate) fn of_game(self, result: &GameResult, seat: usize) -> f64 {
        match self {
            Measure::Points => f64::from(result.against_best(seat) as i8 + 1) / 2.0,
            Measure::Score => result.scores[seat] as f64,
        }
    }
}

/// Both bots' results on some deals.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gaps {
    deals: f64,
    sums: [f64; 2],
    /// Of the first one's result less the second's.
    squares: f64,
}

impl Gaps {
    pub fn add(&mut self, [first, second]: [f64; 2]) {
        *self = self.with(Gaps {
            deals: 1.0,
            sums: [first, second],
            squares: (first - second).powi(2),
        });
    }

    fn with(self, other: Gaps) -> Gaps {
        let sums = [0, 1].map(|bot| self.sums[bot] + other.sums[bot]);
        Gaps { deals: self.deals + other.deals, sums, squares: self.squares + other.squares }
    }

    /// The squared distances of the gaps from their mean.
    fn spread(self) -> f64 {
        (self.squares - (self.sums[0] - self.sums[1]).powi(2) / self.deals).max(0.0)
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
    /// `groups` has the deals of each opponent and seat. It is `None` if there are none.
    pub(crate) fn of(measure: Measure, groups: &[Gaps]) -> Option<FieldResult> {
        let all = groups.iter().copied().reduce(Gaps::with)?;
        let means = all.sums.map(|sum| sum / all.deals);
        let gain = means[0] - means[1];

        // That opponents differ is no luck, but only a second deal in each group can tell it from luck.
        let (spread, freedom) = match groups.iter().all(|group| group.deals >= 2.0) {
            true => {
                (groups.iter().map(|group| group.spread()).sum(), all.deals - groups.len() as f64)
            }
            false => (all.spread(), all.deals - 1.0),
        };
        let (imagined, widest) = match measure {
            Measure::Points => (IMAGINED_SQUARES, 1.0),
            Measure::Score => (0.0, f64::INFINITY),
        };
        let interval = (freedom > 0.0).then(|| {
            let reach = student_95(freedom) * ((spread + imagined) / freedom / all.deals).sqrt();
            [gain - reach, gain + reach].map(|end| end.clamp(-widest, widest))
        });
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

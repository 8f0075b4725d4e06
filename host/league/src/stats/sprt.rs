//! The sequential probability ratio test, over pairs of games and under the logistic model.

use serde::{Deserialize, Serialize};

use super::rating::bisect;
use super::rounded;

/// Alpha and beta.
const ERROR_RATE: f64 = 0.05;
/// Stands in for a count of zero, which would make some expected scores impossible.
const MIN_COUNT: f64 = 1e-3;
/// After this many level pairs, divided by the gap between the hypotheses' scores, a difference of
/// that size would all but surely have shown: about 520 pairs between -10 and +10 Elo.
const LEVEL_PATIENCE: f64 = 15.0;

/// The leads, in Elo, that are weighed against none at all.
const TELLING_LEADS: [f64; 7] = [10.0, 20.0, 40.0, 80.0, 160.0, 320.0, 640.0];

/// How many pairs of games scored 0, 0.5, 1, 1.5 and 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pentanomial(pub [u64; 5]);

impl Pentanomial {
    fn pairs(&self) -> u64 {
        self.0.iter().sum()
    }

    /// Whether no pair favoured either bot.
    pub fn is_all_level(&self) -> bool {
        self.pairs() == self.0[2]
    }
}

/// Two hypotheses about how much stronger the first bot is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    /// The lower lead, which may be negative.
    pub elo0: f64,
    /// The higher lead.
    pub elo1: f64,
}

/// Which hypothesis the test accepts. The names suit hypotheses on either side of zero, and even
/// then equal bots get one of them: see [`SprtResult::shown`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// `elo1` is accepted.
    Stronger,
    /// `elo0` is accepted.
    Weaker,
    /// The games ran out, or every pair was level.
    Undecided,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SprtResult {
    /// Of the first bot.
    pub verdict: Verdict,
    /// Whether the games show the first bot to be stronger than the other, or weaker, or neither.
    pub shown: Verdict,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The hypotheses.
    #[serde(flatten)]
    pub test: Sprt,
    /// The evidence.
    pub pairs: Pentanomial,
}

impl Sprt {
    /// The test ends when the ratio is this far from zero.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The test for pairs in which each bot plays one game against a third. A lead shows half as much
    /// there: what the one bot gains on a game, the other does not also lose.
    pub fn against_field(self) -> Sprt {
        let halved = |elo: f64| {
            let score = 0.5 + (score_of(elo) - 0.5) / 2.0;
            400.0 * (score / (1.0 - score)).log10()
        };
        Sprt { elo0: halved(self.elo0), elo1: halved(self.elo1) }
    }

    /// How much likelier the pairs are under `elo1` than under `elo0`, as a logarithm.
    pub fn llr(&self, pairs: &Pentanomial) -> f64 {
        let counts = pairs.0.map(|count| (count as f64).max(MIN_COUNT));
        log_likelihood(counts, score_of(self.elo1)) - log_likelihood(counts, score_of(self.elo0))
    }

    /// Whether more games are needless.
    pub fn is_finished(&self, pairs: &Pentanomial) -> bool {
        let patience = LEVEL_PATIENCE / (score_of(self.elo1) - score_of(self.elo0));
        self.llr(pairs).abs() >= Sprt::bound()
            || pairs.is_all_level() && pairs.pairs() as f64 >= patience
    }

    /// The verdict on these pairs.
    pub fn result(&self, pairs: &Pentanomial) -> SprtResult {
        let llr = self.llr(pairs);
        let verdict = match llr {
            _ if pairs.is_all_level() || llr.abs() < Sprt::bound() => Verdict::Undecided,
            0.0.. => Verdict::Stronger,
            _ => Verdict::Weaker,
        };
        let shown = match verdict {
            Verdict::Stronger if self.elo0 >= 0.0 => Verdict::Stronger,
            Verdict::Weaker if self.elo1 <= 0.0 => Verdict::Weaker,
            _ if shows_a_lead(pairs, 1.0) => Verdict::Stronger,
            _ if shows_a_lead(pairs, -1.0) => Verdict::Weaker,
            _ => Verdict::Undecided,
        };
        SprtResult { verdict, shown, llr: rounded(llr, 3), test: *self, pairs: *pairs }
    }
}

/// Whether leads of this sign are on average 40 times as likely as none. Between equal bots such a
/// ratio gets that high in at most one match of 40, wherever the match stops (Ville's inequality).
fn shows_a_lead(pairs: &Pentanomial, sign: f64) -> bool {
    let ratio = |lead: f64| Sprt { elo0: 0.0, elo1: sign * lead }.llr(pairs).exp();
    let mean = TELLING_LEADS.map(ratio).iter().sum::<f64>() / TELLING_LEADS.len() as f64;
    mean >= 2.0 / ERROR_RATE
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// Under the likeliest distribution whose mean is `score`, less a term that is the same for any mean.
/// That distribution divides each observed share by `1 + tilt * (outcome - score)`.
fn log_likelihood(counts: [f64; 5], score: f64) -> f64 {
    let gaps = [0.0, 0.25, 0.5, 0.75, 1.0].map(|outcome| outcome - score);
    let terms = || counts.into_iter().zip(gaps);
    let excess =
        |tilt: f64| terms().map(|(count, gap)| count * gap / (1.0 + tilt * gap)).sum::<f64>();
    let tilt = bisect(-1.0 / gaps[4], -1.0 / gaps[0], |tilt| excess(tilt) > 0.0);
    -terms().map(|(count, gap)| count * (tilt * gap).ln_1p()).sum::<f64>()
}

//! A grading's result, as `--json` prints it and `grades.json` keeps it.

use serde::{Deserialize, Serialize};
use sutda_league::Standing;
use sutda_rules::StoredConditions;

use crate::Similar;

/// A whole class's result. It is for the teacher alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grades {
    /// The version of this format.
    pub format: u32,
    /// What the games were played under.
    #[serde(flatten)]
    pub conditions: StoredConditions,
    /// Games with a result, those against baselines included.
    pub games: u64,
    /// The names of the bots that every student also met.
    pub baselines: Vec<String>,
    /// Whether the students are a roster's.
    pub has_roster: bool,
    /// In the roster's order, or else by name.
    pub students: Vec<Grade>,
    /// Submissions that are nobody's on the roster, and were not graded.
    pub unmatched: Vec<Unclaimed>,
    /// Loose files that are no submission.
    pub passed_over: Vec<Unclaimed>,
    /// Work that is alike.
    pub similar: Vec<Similar>,
    /// What the teacher should know before trusting the ranks.
    pub notes: Vec<String>,
}

/// How far a student got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// Their bot was admitted, and its games count.
    Played,
    /// They sent something, which could not play or was withdrawn.
    Failed,
    /// They sent nothing.
    #[default]
    Missing,
}

/// One student's row.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    /// No other student has it.
    pub name: String,
    /// The roster's, or the platform's.
    pub id: Option<String>,
    /// What classmates and the public see in place of the name.
    pub alias: Option<String>,
    /// How far they got.
    pub status: Status,
    /// Why they did not play.
    pub reason: Option<String>,
    /// `None` unless they met a classmate.
    #[serde(flatten)]
    pub place: Option<Place>,
    /// One for each baseline that they met.
    pub baselines: Vec<BaselineResult>,
    /// In how many games their bot had a fault, those against baselines included.
    pub faults: u64,
    /// Where their work lies in the download.
    pub submission: Option<String>,
    /// The bot's main file, within that.
    pub file: Option<String>,
    /// Whether that is a starter's, unchanged.
    pub is_starter: bool,
    /// The title of its language.
    pub language: Option<String>,
    /// The hash by which records know the bot.
    pub sha256: Option<String>,
    /// What was chosen or left out for them, and why.
    pub notes: Vec<String>,
    /// The path of their page within the `--out` folder.
    pub feedback: String,
    /// The games on that page, in its order.
    pub shown_games: Vec<ShownNumber>,
}

/// Where a game of a student's feedback is kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShownNumber {
    /// Its heading on the page.
    pub title: String,
    /// Whose run has it, if not the class's.
    pub baseline: Option<String>,
    /// Its number there.
    pub number: u64,
}

/// How a student did against classmates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "they are those of a Standing")]
pub struct Place {
    pub rank: u32,
    pub elo: f64,
    pub elo_ci: [f64; 2],
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mean_score: Option<f64>,
}

/// How a student did against one baseline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "but for the baseline's name, they are those of a Standing")]
pub struct BaselineResult {
    pub name: String,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub win_rate: f64,
    pub win_rate_ci: [f64; 2],
}

/// Something in the download that is no student's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unclaimed {
    /// The sender that its name suggests.
    pub name: String,
    /// Where it lies in the download.
    pub path: String,
    /// Why it is nobody's.
    pub reason: String,
}

impl Grades {
    /// The version that this release writes, and the latest that it reads.
    pub const FORMAT: u32 = 1;
}

impl Status {
    /// As in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Status::Played => "played",
            Status::Failed => "failed",
            Status::Missing => "missing",
        }
    }
}

impl Grade {
    /// Their result against the baseline of this name.
    pub fn against(&self, baseline: &str) -> Option<&BaselineResult> {
        self.baselines.iter().find(|result| result.name == baseline)
    }
}

impl Place {
    /// From the standings of the class.
    pub fn of(standing: &Standing) -> Place {
        let &Standing { rank, elo, elo_ci, wins, draws, losses, mean, .. } = standing;
        Place { rank, elo, elo_ci, wins, draws, losses, mean_score: mean.map(|it| it.mean_score) }
    }
}

impl BaselineResult {
    /// From a student's line in the standings of that baseline's games.
    pub fn of(baseline: &str, standing: &Standing) -> BaselineResult {
        let &Standing { wins, draws, losses, win_rate, win_rate_ci, .. } = standing;
        BaselineResult { name: baseline.to_owned(), wins, draws, losses, win_rate, win_rate_ci }
    }
}

//! What the coach found. Its JSON holds all that a viewer needs, wording included.

use serde::{Deserialize, Serialize};
use sutda_rules::Seed;

use crate::LeakKind;

/// The version of the report's JSON.
pub const REPORT_FORMAT: u32 = 1;

/// Where one bot's money went. Names and fault messages in it are other people's text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// See [`REPORT_FORMAT`].
    pub format: u32,
    /// All games together.
    #[serde(flatten)]
    pub outcome: Earnings,
    /// In the order first met.
    pub opponents: Vec<Opponent>,
    /// Rounds by how many of the opponent's 17 possible hands the bot's hand beats, weakest first.
    pub by_strength: Vec<Row>,
    /// Rounds by the largest bet that the opponent made, smallest first.
    pub by_bet: Vec<Row>,
    /// Costliest first. A leak that cost nothing is left out.
    pub leaks: Vec<Leak>,
}

/// The result of some games. `coins_per_game` is the sum of the three figures that follow it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Earnings {
    /// How many were played.
    pub games: u64,
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// Rounds played to their end.
    pub rounds: u64,
    /// Final money less starting money.
    pub coins_per_game: f64,
    /// What the same play would make with average cards. An estimate.
    pub play_per_game: f64,
    /// What it was worth to get better or worse cards than the odds give. An estimate.
    pub luck_per_game: f64,
    /// What either side's forfeits moved.
    pub forfeits_per_game: f64,
}

/// The games against one opponent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opponent {
    /// Its display name.
    pub name: String,
    /// From the analysed bot's side.
    #[serde(flatten)]
    pub outcome: Earnings,
}

/// The rounds of one kind. These figures are exact.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// The kind, such as `9-12`.
    pub label: String,
    /// How many there were.
    pub rounds: u64,
    /// In how many the bot took the pot.
    pub won: u64,
    /// In how many the bot died.
    pub died: u64,
    /// The average result of one.
    pub coins_per_round: f64,
    /// What they add to the result of an average game.
    pub coins_per_game: f64,
}

/// One habit that costs money.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leak {
    /// Which habit, such as `free-fold`.
    pub id: LeakKind,
    /// In how many rounds of all the games it showed.
    pub rounds: u64,
    /// Its cost in an average game: above 0.
    pub coins_per_game: f64,
    /// Whether the cost follows from the cards and the rules alone. If not, it is an estimate.
    pub exact: bool,
    /// What the bot did, in a few words.
    pub title: String,
    /// What to do instead.
    pub advice: String,
    /// How the cost was worked out.
    pub method: String,
    /// A round that shows it well.
    pub example: Example,
}

/// A round to replay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    /// Which of the games given to the coach, counting from 1.
    pub game: u64,
    /// That game's own seed.
    pub seed: Seed,
    /// The analysed bot's seat.
    pub seat: usize,
    /// The other seat's display name.
    pub opponent: String,
    /// Counts from 1; 0 is a forfeit before the first round.
    pub round: u32,
    /// What happened, such as `held 3 and 6 (9 kkeut, beats 16 of 17) against an open 5, ...`.
    pub text: String,
}

/// `total / count`, or 0 if there is nothing to average.
pub(crate) fn average(total: f64, count: u64) -> f64 {
    if count == 0 { 0.0 } else { total / count as f64 }
}

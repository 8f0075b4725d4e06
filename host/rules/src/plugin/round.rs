//! A plug-in game as a record keeps it. It can be watched without the game's files.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{Record, RecordError, RoundError, RoundJson};

/// The moves that answered one step, and what the referee showed after them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    /// What the referee showed before its first moves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<Show>,
    /// By seat, the house's last. `None` for one that was not asked, or has faulted.
    pub moves: Vec<Option<Box<RawValue>>>,
    /// What the referee printed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub log: Vec<String>,
    /// What it showed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub show: Option<Show>,
}

/// What a step has for whoever watches. Both are any text that the game's author chose.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Show {
    /// On one or more lines.
    pub text: String,
    /// A picture.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub svg: Option<String>,
}

/// The rounds of a plug-in game's record.
///
/// # Errors
/// If one is damaged.
pub fn rounds_in(record: &Record) -> Result<Vec<Round>, RecordError> {
    let seats = record.players.len() + record.house.len();
    let read = |json: &RoundJson| match json.parse::<Round>()? {
        round if round.moves.len() == seats => Ok(round),
        _ => Err(RoundError::NotOneForEachSeat("one move")),
    };
    let numbered = record.rounds.iter().zip(1..);
    numbered
        .map(|(json, number)| read(json).map_err(|why| RecordError::Round(number, why)))
        .collect()
}

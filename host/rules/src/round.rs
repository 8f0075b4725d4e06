//! A round of any game, as a record keeps it.

use std::fmt;

use serde::de::{DeserializeOwned, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

/// No game can be set to last longer.
const MAX_ROUNDS: usize = 100_000;
/// Far more than any round needs, however it is indented.
const MAX_ROUND_BYTES: usize = 2 << 20;

/// Why a round that was read from a file cannot have been played.
#[derive(Debug, thiserror::Error)]
pub enum RoundError {
    /// It does not have its game's shape.
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    /// It names a seat that the game does not have.
    #[error("there is no seat {0}")]
    NoSuchSeat(usize),
    /// One of its lists by seat has another length.
    #[error("it needs {0} for each player")]
    NotOneForEachSeat(&'static str),
    /// It breaks a rule of its own game.
    #[error(transparent)]
    AgainstTheRules(Box<dyn std::error::Error + Send + Sync>),
}

/// One round as compact JSON text. As a tree of values it would take thirty times the memory.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct RoundJson(Box<RawValue>);

impl RoundJson {
    /// # Panics
    /// If `round` has a map whose keys are not strings.
    pub fn of(round: &impl Serialize) -> RoundJson {
        RoundJson(serde_json::value::to_raw_value(round).expect("a round has only string keys"))
    }

    /// The round in its game's own type.
    pub fn parse<Round: DeserializeOwned>(&self) -> serde_json::Result<Round> {
        // By way of a value, so that an error cites no column of a text that nobody sees.
        serde_json::from_value(serde_json::from_str(self.0.get())?)
    }
}

impl PartialEq for RoundJson {
    /// Tools that rewrite JSON may put keys in another order.
    fn eq(&self, other: &RoundJson) -> bool {
        self.0.get() == other.0.get() || self.parse::<Value>().ok() == other.parse().ok()
    }
}

impl fmt::Display for RoundJson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.get())
    }
}

/// Reads a record's rounds one at a time, within the limits above.
pub(crate) fn read_all<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<RoundJson>, D::Error> {
    from.deserialize_seq(Rounds)
}

struct Rounds;

impl<'de> Visitor<'de> for Rounds {
    type Value = Vec<RoundJson>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rounds")
    }

    fn visit_seq<List: SeqAccess<'de>>(self, mut list: List) -> Result<Self::Value, List::Error> {
        let mut rounds = Vec::new();
        while let Some(text) = list.next_element::<Box<RawValue>>()? {
            if rounds.len() == MAX_ROUNDS || text.get().len() > MAX_ROUND_BYTES {
                let number = rounds.len() + 1;
                return Err(Error::custom(format!("no game has room for its round {number}")));
            }
            rounds.push(RoundJson::of(&Value::deserialize(&*text).map_err(Error::custom)?));
        }
        Ok(rounds)
    }
}

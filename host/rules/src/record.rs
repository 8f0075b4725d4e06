//! The record of one game, from which everything shown is drawn.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::error::Category;

use crate::{Fault, Game, GameInfo, Limits, RoundJson, Seed, Settings, text};

/// The version of the record format that this release writes, and the latest that it reads.
pub const RECORD_FORMAT: u32 = 1;

/// One game. It holds no real time and no path, so equal inputs give equal bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// See [`RECORD_FORMAT`].
    pub format: u32,
    /// The game's name.
    pub game: String,
    /// This game's own seed.
    pub seed: Seed,
    /// A fingerprint of all that decides fuel.
    pub engine: String,
    /// The settings in force.
    pub settings: Settings,
    /// The limits in force.
    pub limits: Limits,
    /// In seat order.
    pub players: Vec<PlayerRecord>,
    /// In the game's own shape: see [`Record::rounds_of`].
    #[serde(deserialize_with = "crate::round::read_all")]
    pub rounds: Vec<RoundJson>,
}

/// What tells a record from other JSON.
#[derive(Deserialize)]
struct Header {
    format: u64,
    pairings: Option<IgnoredAny>,
}

/// How one seat fared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerRecord {
    /// The bot's display name.
    pub name: String,
    /// The hash of the bot's file.
    pub sha256: String,
    /// Higher is better.
    pub score: i64,
    /// 1 is best, and equal scores share a rank.
    pub rank: u32,
    /// Spent in all hooks together, start-up not included.
    pub fuel: u64,
    /// Whether it spent more than `fuel`: a trap loses the count of the function that was running.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fuel_is_partial: bool,
    /// What the bot printed.
    pub log: Vec<LogEntry>,
    /// Its first fault.
    pub fault: Option<Fault>,
}

/// One thing that a bot printed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogEntry {
    /// Counts from 1; 0 is before the first round.
    pub round: u32,
    /// Which of the round's hooks printed it, from 0. A hook that all seats get is one step. The
    /// first release's records have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub step: Option<u32>,
    /// Any text that the bot chose.
    pub text: String,
}

impl LogEntry {
    /// Whether it is `recorded` again, in all that was recorded.
    pub fn repeats(&self, recorded: &LogEntry) -> bool {
        (self.round, &self.text) == (recorded.round, &recorded.text)
            && recorded.step.is_none_or(|step| self.step == Some(step))
    }
}

/// Why some bytes cannot be opened as a record.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    /// There is nothing but white space.
    #[error("it is empty")]
    Empty,
    /// The JSON stops early.
    #[error("it is truncated: the record stops before its end")]
    Truncated,
    /// It is something else.
    #[error("it is not a game record: {0}")]
    NotARecord(String),
    /// A later release wrote it.
    #[error(
        "it has record format {0}, and this sutda-host reads up to format {RECORD_FORMAT}; upgrade to open it"
    )]
    LaterFormat(u64),
    /// It looks like a record, but a part is missing or impossible.
    #[error("the record is damaged: {0}")]
    Damaged(String),
}

impl Record {
    /// Reads a record, and checks it well enough that a viewer can index by seat.
    pub fn from_json(json: &str) -> Result<Record, RecordError> {
        if json.trim().is_empty() {
            return Err(RecordError::Empty);
        }
        let not_a_record = |why: &str| RecordError::NotARecord(why.to_owned());
        let no_format = || not_a_record("it has no format number");
        let header: Header =
            serde_json::from_str(json).map_err(|error| match error.classify() {
                Category::Eof => RecordError::Truncated,
                Category::Data if json.trim_start().starts_with(['{', '[']) => no_format(),
                _ => not_a_record(&format!("it is not a JSON object ({error})")),
            })?;
        match header.format {
            0 => return Err(no_format()),
            format if format > RECORD_FORMAT.into() => {
                return Err(RecordError::LaterFormat(format));
            }
            _ if header.pairings.is_some() => {
                return Err(not_a_record(
                    "it is the summary of a match or tournament, which holds no rounds",
                ));
            }
            _ => {}
        }
        let mut record: Record = serde_json::from_str(json).map_err(damaged)?;
        let game = record.game_info()?;
        record.settings = record.settings.checked(game).map_err(damaged)?;
        if !game.seats.contains(&record.players.len()) {
            return Err(damaged(format!(
                "{} takes {} players, not {}",
                game.name,
                game.seats_in_words(),
                record.players.len()
            )));
        }
        (game.check_rounds)(&record)?;
        Ok(record)
    }

    /// The record as one line of JSON that is safe to print.
    pub fn to_json(&self) -> String {
        text::json(self).expect("a record has only string keys")
    }

    /// The game that was played.
    pub fn game_info(&self) -> Result<&'static GameInfo, RecordError> {
        GameInfo::named(&self.game).map_err(damaged)
    }

    /// The rounds in game `G`'s own type.
    pub fn rounds_of<G: Game>(&self) -> Result<Vec<G::Round>, RecordError> {
        self.each_round::<G>().collect()
    }

    fn each_round<G: Game>(&self) -> impl Iterator<Item = Result<G::Round, RecordError>> {
        let read = |json: &RoundJson| {
            let round = json.parse().map_err(|error| error.to_string())?;
            G::check_round(&round, self.players.len()).map(|()| round)
        };
        self.rounds.iter().zip(1..).map(move |(json, number)| {
            read(json).map_err(|why| damaged(format!("round {number}: {why}")))
        })
    }

    /// The record for a viewer who owns only some seats. Logs and fault messages reveal code, so those
    /// of the other seats are taken out.
    pub fn seen_by(mut self, owns_seat: impl Fn(usize) -> bool) -> Record {
        for (_, player) in self.players.iter_mut().enumerate().filter(|(seat, _)| !owns_seat(*seat))
        {
            player.log.clear();
            player.fault = player.fault.take().map(Fault::for_strangers);
        }
        self
    }
}

pub(crate) fn check_rounds<G: Game>(record: &Record) -> Result<(), RecordError> {
    record.each_round::<G>().try_for_each(|round| round.map(drop))
}

fn damaged(why: impl ToString) -> RecordError {
    RecordError::Damaged(why.to_string())
}

/// Each score's rank: 1 is best, and equal scores share a rank.
///
/// ```
/// assert_eq!(sutda_rules::ranks(&[5, 9, 5, 1]), [2, 1, 2, 4]);
/// ```
pub fn ranks(scores: &[i64]) -> Vec<u32> {
    scores
        .iter()
        .map(|score| 1 + scores.iter().filter(|other| *other > score).count() as u32)
        .collect()
}

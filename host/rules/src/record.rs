//! The record of one game, from which everything shown is drawn.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::error::Category;

use crate::{
    Catalogue, Conditions, EngineName, Fault, GameResult, Limits, Params, Referee, RoundError,
    RoundJson, Seed, SettingError, Settings, StoredConditions, Terms, UnknownGame, WrongSeatCount,
    plugin, text,
};

/// The version of the record format that this release writes, and the latest that it reads.
pub const RECORD_FORMAT: u32 = 1;

/// One game. It holds no real time and no path, so equal inputs give equal bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// See [`RECORD_FORMAT`].
    pub format: u32,
    /// The game's name.
    pub game: String,
    /// The hash of its package, if it is a plug-in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game_sha256: Option<String>,
    /// Its title, if it is a plug-in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game_title: Option<String>,
    /// This game's own seed.
    pub seed: Seed,
    /// The parts that decided this game.
    pub engine: EngineName,
    /// The settings in force.
    pub settings: Settings,
    /// The limits in force.
    pub limits: Limits,
    /// The terms in force. The first release's records have none: see [`Record::conditions`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terms: Option<Terms>,
    /// It was rebuilt from stored moves, and so lacks whatever the bots printed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub from_moves: bool,
    /// In seat order.
    pub players: Vec<PlayerRecord>,
    /// The names of the [house's players](crate::GameInfo::house_players), in the seats after those.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub house: Vec<String>,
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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerRecord {
    /// The bot's display name.
    pub name: String,
    /// The hash of the bot's file.
    pub sha256: String,
    /// What it was given as its environment.
    #[serde(default, skip_serializing_if = "Params::is_empty")]
    pub params: Params,
    /// Higher is better.
    pub score: i64,
    /// 1 is best, and equal scores share a rank.
    pub rank: u32,
    /// Spent in all hooks together, start-up not included.
    pub fuel: u64,
    /// Whether it spent more than `fuel`: a trap loses the count of the function that was running.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fuel_is_partial: bool,
    /// Each time that it was asked for a move. A record that is [`Record::from_moves`] has none, nor
    /// has one of the first release.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub move_fuel: Vec<MoveFuel>,
    /// What the bot printed.
    pub log: Vec<LogEntry>,
    /// Its first fault.
    pub fault: Option<Fault>,
}

/// What one move cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveFuel {
    /// Counts from 1.
    pub round: u32,
    /// See [`LogEntry::step`].
    pub step: u32,
    /// Spent in the hook that chose it.
    pub fuel: u64,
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
    /// It is not JSON, or not an object.
    #[error("it is not a game record: it is not a JSON object ({0})")]
    NotAnObject(serde_json::Error),
    /// It is some other JSON.
    #[error("it is not a game record: it has no format number")]
    NoFormat,
    /// It is what `match --json` or `tournament --json` prints.
    #[error(
        "it is not a game record: it is the summary of a match or tournament, which holds no rounds"
    )]
    Summary,
    /// A later release wrote it.
    #[error(
        "it has record format {0}, and this sutda-host reads up to format {RECORD_FORMAT}; upgrade to open it"
    )]
    LaterFormat(u64),
    /// It looks like a record, but a field is missing or of the wrong type.
    #[error("the record is damaged: {0}")]
    Field(serde_json::Error),
    /// Its game is not in the catalogue.
    #[error("the record is damaged: {0}")]
    Game(UnknownGame),
    /// Its game does not take its settings.
    #[error("the record is damaged: {0}")]
    Setting(SettingError),
    /// Its game does not take that many players.
    #[error("the record is damaged: {0}")]
    Seats(WrongSeatCount),
    /// The round of this number, from 1, is impossible.
    #[error("the record is damaged: round {0}: {1}")]
    Round(usize, RoundError),
}

impl Record {
    /// Reads a record, and checks it well enough that a viewer can index by seat.
    ///
    /// # Errors
    /// If the text is no record, a damaged one, or one of a later format.
    pub fn from_json(json: &str, catalogue: &Catalogue) -> Result<Record, RecordError> {
        if json.trim().is_empty() {
            return Err(RecordError::Empty);
        }
        let header: Header =
            serde_json::from_str(json).map_err(|error| match error.classify() {
                Category::Eof => RecordError::Truncated,
                Category::Data if json.trim_start().starts_with(['{', '[']) => {
                    RecordError::NoFormat
                }
                _ => RecordError::NotAnObject(error),
            })?;
        match header.format {
            0 => return Err(RecordError::NoFormat),
            format if format > RECORD_FORMAT.into() => {
                return Err(RecordError::LaterFormat(format));
            }
            _ if header.pairings.is_some() => return Err(RecordError::Summary),
            _ => {}
        }
        let mut record: Record = serde_json::from_str(json).map_err(RecordError::Field)?;
        let game = match record.game_sha256 {
            Some(_) => plugin::any_game(),
            None => {
                let game = catalogue.named(&record.game).map_err(RecordError::Game)?;
                record.settings = record.settings.checked(game).map_err(RecordError::Setting)?;
                game
            }
        };
        game.check_seats(record.players.len()).map_err(RecordError::Seats)?;
        (game.check_rounds)(&record)?;
        Ok(record)
    }

    /// The record as one line of JSON that is safe to print.
    pub fn to_json(&self) -> String {
        text::json(self).expect("a record has only string keys")
    }

    /// A record of this game with no player and no round yet. `players` is how many it will have.
    pub fn begun(conditions: &Conditions, seed: &Seed, players: usize) -> Record {
        let Conditions { game, engine, settings, limits, terms } = conditions.clone();
        Record {
            format: RECORD_FORMAT,
            game: game.name.clone(),
            game_sha256: game.sha256().map(str::to_owned),
            game_title: game.plugin.as_ref().map(|_| game.title.clone()),
            seed: seed.clone(),
            engine,
            settings,
            limits,
            terms: Some(terms),
            from_moves: false,
            players: Vec::new(),
            house: game.house_players(players).map(str::to_owned).collect(),
            rounds: Vec::new(),
        }
    }

    /// What it was played under.
    pub fn conditions(&self) -> StoredConditions {
        StoredConditions {
            game: self.game.clone(),
            game_sha256: self.game_sha256.clone(),
            engine: self.engine.clone(),
            settings: self.settings.clone(),
            limits: self.limits,
            terms: self.terms.unwrap_or_default(),
        }
    }

    /// Its scores and faults.
    pub fn result(&self) -> GameResult {
        let scores = self.players.iter().map(|player| player.score).collect();
        GameResult::new(scores, self.players.iter().map(|player| player.fault.clone()))
    }

    /// The rounds in game `G`'s own type.
    pub fn rounds_of<G: Referee>(&self) -> Result<Vec<G::Round>, RecordError> {
        self.each_round::<G>().collect()
    }

    fn each_round<G: Referee>(&self) -> impl Iterator<Item = Result<G::Round, RecordError>> {
        let read = |json: &RoundJson| {
            let round = json.parse()?;
            G::check_round(&round, self.players.len()).map(|()| round)
        };
        self.rounds
            .iter()
            .zip(1..)
            .map(move |(json, number)| read(json).map_err(|why| RecordError::Round(number, why)))
    }

    /// The record for a viewer who owns only some seats. Logs, fault messages and each move's fuel
    /// reveal code, so those of the other seats are taken out.
    pub fn seen_by(mut self, owns_seat: impl Fn(usize) -> bool) -> Record {
        for (_, player) in self.players.iter_mut().enumerate().filter(|(seat, _)| !owns_seat(*seat))
        {
            player.log.clear();
            player.move_fuel.clear();
            player.fault = player.fault.take().map(Fault::for_strangers);
        }
        self
    }
}

pub(crate) fn check_rounds<G: Referee>(record: &Record) -> Result<(), RecordError> {
    record.each_round::<G>().try_for_each(|round| round.map(drop))
}

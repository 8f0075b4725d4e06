//! What every game has in common.

use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::plugin::{self, Plugin};
use crate::stored::Rebuild;
use crate::{
    Allowed, Fault, Purpose, Record, RecordError, RecordedPlayer, RoundError, Seed, Setting,
    Settings, Stop, Void,
};

type MovesIn = fn(&Record) -> Result<Vec<Vec<u64>>, RecordError>;

/// A game as data: all that a caller needs in order to handle it without knowing it by name.
#[derive(Debug)]
pub struct GameInfo {
    /// What records call it. For a game of the release, it is the value of `--game`.
    pub name: String,
    /// What its bots are built against, which names its WIT package and its files in each SDK.
    pub interface: &'static str,
    /// The name in a heading.
    pub title: String,
    /// One sentence that says what the game is.
    pub about: String,
    /// It must differ wherever the same settings, seed and moves give other rounds. A run, a worker or
    /// a stored game of another revision is refused, so change a released rule through a new setting.
    pub rules_revision: u32,
    /// How many may play.
    pub seats: RangeInclusive<usize>,
    /// Whether a seat's score owes nothing to the other seats, so that its mean measures the bot.
    /// Such a score is never negative.
    pub has_own_scores: bool,
    /// What `--set` can change.
    pub settings: Vec<Setting>,
    /// The hooks' JavaScript names, in the order of their first call.
    pub hooks: Vec<String>,
    /// The hooks that choose a move. A script must define these, and each call gets a move's fuel.
    pub move_hooks: Vec<String>,
    /// The built-ins that a bot is tried against, easiest first.
    pub sparring_partners: Vec<String>,
    /// `None` for a game of the release.
    pub plugin: Option<Plugin>,
    /// Checks that a record's rounds are of this game: see [`Record::rounds_of`].
    pub(crate) check_rounds: fn(&Record) -> Result<(), RecordError>,
    /// Plays the game again from its moves, unless that takes a plug-in's referee.
    pub(crate) rebuild: Option<Rebuild>,
    /// Each seat's moves in a record.
    pub(crate) moves_in: MovesIn,
    /// What the move of these numbers does, such as `raises 3`.
    pub(crate) move_in_words: fn(&[u64]) -> String,
}

impl GameInfo {
    /// The game and its settings, for a program or a page to list.
    pub fn to_json(&self) -> serde_json::Value {
        let setting = |setting: &Setting| {
            let mut described = match &setting.allowed {
                Allowed::Number { least, most, .. } => json!({"min": least, "max": most}),
                Allowed::Choice { names, .. } => json!({"choices": names}),
            };
            described["name"] = json!(setting.name);
            described["about"] = json!(setting.about);
            described["default"] = json!(setting.default_for(Purpose::Practice));
            described["contest_default"] = json!(setting.default_for(Purpose::Contest));
            described
        };
        json!({
            "name": self.name,
            "title": self.title,
            "about": self.about,
            "seats": [self.seats.start(), self.seats.end()],
            "hooks": self.hooks,
            "sparring_partners": self.sparring_partners,
            "settings": self.settings.iter().map(setting).collect::<Vec<_>>(),
        })
    }

    /// # Errors
    /// If the game does not take that many players.
    pub fn check_seats(&self, players: usize) -> Result<(), WrongSeatCount> {
        if self.seats.contains(&(players + self.house_players(players).count())) {
            return Ok(());
        }
        Err(WrongSeatCount { game: self.name.clone(), takes: self.seats_in_words(), players })
    }

    /// The hash of a plug-in's package.
    pub fn sha256(&self) -> Option<&str> {
        self.plugin.as_ref().map(|plugin| plugin.sha256.as_str())
    }

    /// What to type after `--game`.
    pub fn typed(&self) -> &str {
        self.plugin.as_ref().map_or(&self.name, |plugin| &plugin.path)
    }

    /// Whether its bots have the hook of all plug-in games.
    pub fn has_plugin_hooks(&self) -> bool {
        self.interface == plugin::INTERFACE
    }

    /// What has its hooks, such as `Sutda bot`.
    pub fn program_noun(&self) -> String {
        match self.interface {
            plugin::REFEREE_INTERFACE => self.title.clone(),
            _ => format!("{} bot", self.title),
        }
    }

    /// How many may play, in words: `2` or `2 to 16`.
    pub fn seats_in_words(&self) -> String {
        match (self.seats.start(), self.seats.end()) {
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least} to {most}"),
        }
    }
}

impl PartialEq for GameInfo {
    fn eq(&self, other: &GameInfo) -> bool {
        self.name == other.name && self.sha256() == other.sha256()
    }
}

impl Eq for GameInfo {}

/// A number of players that a game does not take.
#[derive(Debug, thiserror::Error)]
#[error("{game} takes {takes} players, not {players}")]
pub struct WrongSeatCount {
    game: String,
    takes: String,
    players: usize,
}

pub(crate) fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

/// What the rules need from a player in any game. Each game's player trait adds its hooks.
pub trait Seat {
    /// Gets ready to play. It is called once, before any hook.
    fn start_up(&mut self) -> Result<(), Stop> {
        Ok(())
    }

    /// Hears when the coming hook is called, so that its output can be filed there. See
    /// [`crate::LogEntry`].
    fn enter_step(&mut self, _round: u32, _step: u32) {}
}

/// Plays one game by its rules.
pub trait Referee {
    /// See [`GameInfo::name`].
    const NAME: &str;
    /// The game's player trait.
    type Player: Seat + ?Sized;
    /// One element of a record's `rounds`.
    type Round: Serialize + DeserializeOwned;

    /// The game as data.
    fn info() -> GameInfo;

    /// Plays one game. A player's fault is part of the result.
    ///
    /// # Panics
    /// If the number of players is outside [`GameInfo::seats`].
    fn play(
        settings: &Settings,
        seed: &Seed,
        players: &mut [&mut Self::Player],
    ) -> Result<Played<Self::Round>, Void>;

    /// One seat's moves as numbers, small ones for the usual moves. Users store them, so a move keeps
    /// its number for good.
    fn moves_of(rounds: &[Self::Round], seat: usize) -> Vec<u64>;

    /// The player that makes those moves again.
    fn recorded_player(recorded: &mut RecordedPlayer) -> &mut Self::Player;

    /// Checks what the types cannot about a round read from a file, so that viewers can trust it.
    ///
    /// # Errors
    /// If no game with that many seats could have the round.
    fn check_round(round: &Self::Round, seats: usize) -> Result<(), RoundError>;
}

/// How a game went, by seat.
#[derive(Clone, Debug, PartialEq)]
pub struct Played<Round> {
    /// Higher is better.
    pub scores: Vec<i64>,
    /// Each seat's first fault.
    pub faults: Vec<Option<Fault>>,
    /// In which [step](crate::LogEntry::step) of its round each of those was.
    pub fault_steps: Vec<u32>,
    /// Every round that was begun.
    pub rounds: Vec<Round>,
}

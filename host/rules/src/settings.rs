//! A game's settings: what may be set, and the values in force.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::game::owned;
use crate::{GameInfo, quantity};

/// One thing that `--set` can change.
#[derive(Debug)]
pub struct Setting {
    /// The name before the `=`.
    pub name: String,
    /// What it means, in a few words.
    pub about: String,
    /// The values that it takes.
    pub allowed: Allowed,
}

/// The values that a setting takes, and its default.
#[derive(Debug)]
pub enum Allowed {
    /// A whole number.
    Number {
        /// The lowest allowed.
        least: u32,
        /// The highest allowed.
        most: u32,
        /// The value unless set.
        default: u32,
    },
    /// One of a few names. The first is the default.
    Choice {
        /// The names.
        names: Vec<String>,
        /// The default for [`Purpose::Contest`].
        contest_default: String,
    },
}

impl Allowed {
    /// A choice that a plug-in's referee gets as a boolean.
    pub fn switch(default: bool) -> Allowed {
        let names = vec![default.to_string(), (!default).to_string()];
        Allowed::Choice { names, contest_default: default.to_string() }
    }

    pub(crate) fn is_switch(&self) -> bool {
        matches!(self, Allowed::Choice { names, .. }
            if *names == ["true", "false"] || *names == ["false", "true"])
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Allowed::Number { least, most, .. } => {
                write!(f, "{least} to {}", quantity::count((*most).into()))
            }
            Allowed::Choice { names, .. } => f.write_str(&names.join(" or ")),
        }
    }
}

/// What games are played for, which decides some defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Anything but a contest.
    Practice,
    /// A tournament or a ladder.
    Contest,
}

/// The value of one setting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum SettingValue {
    /// For [`Allowed::Number`].
    Number(u32),
    /// For [`Allowed::Choice`].
    Choice(String),
}

impl fmt::Display for SettingValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SettingValue::Number(number) => number.fmt(f),
            SettingValue::Choice(name) => name.fmt(f),
        }
    }
}

impl Setting {
    pub(crate) fn number(
        name: &str,
        about: &str,
        range: RangeInclusive<u32>,
        default: u32,
    ) -> Setting {
        let allowed = Allowed::Number { least: *range.start(), most: *range.end(), default };
        Setting { name: name.to_owned(), about: about.to_owned(), allowed }
    }

    pub(crate) fn choice(
        name: &str,
        about: &str,
        names: &[&str],
        contest_default: &str,
    ) -> Setting {
        let allowed =
            Allowed::Choice { names: owned(names), contest_default: contest_default.to_owned() };
        Setting { name: name.to_owned(), about: about.to_owned(), allowed }
    }

    /// Whether `--set` would take this for its name.
    pub fn is_called(&self, name: &str) -> bool {
        is_spelling_of(name, &self.name)
    }

    /// The value unless set.
    pub fn default_for(&self, purpose: Purpose) -> SettingValue {
        match (&self.allowed, purpose) {
            (Allowed::Number { default, .. }, _) => SettingValue::Number(*default),
            (Allowed::Choice { names, .. }, Purpose::Practice) => {
                SettingValue::Choice(names[0].clone())
            }
            (Allowed::Choice { contest_default, .. }, Purpose::Contest) => {
                SettingValue::Choice(contest_default.clone())
            }
        }
    }

    fn parse(&self, text: &str) -> Option<SettingValue> {
        match &self.allowed {
            Allowed::Number { least, most, .. } => {
                let number = u32::try_from(quantity::parse_count(text).ok()?).ok()?;
                (*least..=*most).contains(&number).then_some(SettingValue::Number(number))
            }
            Allowed::Choice { names, .. } => {
                let name = names.iter().find(|name| is_spelling_of(text, name))?;
                Some(SettingValue::Choice(name.clone()))
            }
        }
    }
}

pub(crate) fn is_spelling_of(text: &str, name: &str) -> bool {
    text.trim().replace('_', "-").eq_ignore_ascii_case(&name.replace('_', "-"))
}

/// A setting that a game does not have, or a value that it does not take.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    /// There was no `=`.
    #[error("{0:?} is not of the form NAME=VALUE")]
    NoValue(String),
    /// The game has no such setting.
    #[error("{game} has no setting {name:?}; its settings are {valid}")]
    Unknown {
        /// The game's name.
        game: String,
        /// The name that was given.
        name: String,
        /// The game's settings with their values.
        valid: String,
    },
    /// The setting does not take this value.
    #[error("{name} cannot be {value:?}; it takes {valid}")]
    Refused {
        /// The setting's name.
        name: String,
        /// The value that was given.
        value: String,
        /// The values that it takes.
        valid: String,
    },
}

/// The value of each of one game's settings. It displays as `money=100 rounds=200 rules=classic`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Settings(BTreeMap<String, SettingValue>);

impl Settings {
    /// The game's defaults.
    pub fn defaults(game: &GameInfo, purpose: Purpose) -> Settings {
        Settings(
            game.settings
                .iter()
                .map(|setting| (setting.name.clone(), setting.default_for(purpose)))
                .collect(),
        )
    }

    /// The game's defaults, changed by each `NAME=VALUE` in turn.
    ///
    /// ```
    /// use sutda_rules::{Purpose, Referee, Settings, sutda::Sutda};
    ///
    /// let settings = Settings::parse(&Sutda::info(), Purpose::Contest, ["money=1k"]).unwrap();
    /// assert_eq!(settings.to_string(), "money=1000 rounds=200 rules=table-stakes");
    /// assert!(Settings::parse(&Sutda::info(), Purpose::Contest, ["money=0"]).is_err());
    /// ```
    pub fn parse(
        game: &GameInfo,
        purpose: Purpose,
        changes: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Settings, SettingError> {
        let mut settings = Settings::defaults(game, purpose);
        for change in changes {
            let change = change.as_ref();
            let (name, value) =
                change.split_once('=').ok_or_else(|| SettingError::NoValue(change.to_owned()))?;
            let setting = game.settings.iter().find(|setting| setting.is_called(name));
            let setting = setting.ok_or_else(|| unknown(game, name))?;
            let parsed = setting.parse(value).ok_or_else(|| SettingError::Refused {
                name: setting.name.clone(),
                value: value.to_owned(),
                valid: setting.allowed.to_string(),
            })?;
            settings.0.insert(setting.name.clone(), parsed);
        }
        Ok(settings)
    }

    /// Checks settings that were read from storage, and fills in those added to the game since.
    pub fn checked(&self, game: &GameInfo) -> Result<Settings, SettingError> {
        Settings::parse(
            game,
            Purpose::Practice,
            self.iter().map(|(name, value)| format!("{name}={value}")),
        )
    }

    /// Each name with its value, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &SettingValue)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// The value of a numeric setting.
    ///
    /// # Panics
    /// If the game has no such number.
    pub fn number(&self, name: &str) -> u32 {
        match self.0.get(name) {
            Some(SettingValue::Number(number)) => *number,
            _ => panic!("{name} is not a number of this game"),
        }
    }

    /// Whether the choice called `name` has this value.
    pub fn is(&self, name: &str, value: &str) -> bool {
        matches!(self.0.get(name), Some(SettingValue::Choice(chosen)) if chosen == value)
    }
}

fn unknown(game: &GameInfo, name: &str) -> SettingError {
    let valid: Vec<_> = game
        .settings
        .iter()
        .map(|setting| format!("{} ({})", setting.name, setting.allowed))
        .collect();
    SettingError::Unknown {
        game: game.name.clone(),
        name: name.to_owned(),
        valid: if valid.is_empty() { "none".to_owned() } else { valid.join(", ") },
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs: Vec<_> = self.iter().map(|(name, value)| format!("{name}={value}")).collect();
        if pairs.is_empty() { f.write_str("no settings") } else { f.write_str(&pairs.join(" ")) }
    }
}

//! A bot's parameters, which make one file into many players.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::quantity;

/// Of all names and values together. Every game hands them to the bot.
const MAX_BYTES: usize = 16 << 10;

/// Names with their values, in the order of the names. A bot gets them as its environment.
///
/// ```
/// let params: sutda_rules::Params = "bluff=0.2, bet=3".parse()?;
/// assert_eq!(params.after("mine"), "mine@bet=3,bluff=0.2");
/// # Ok::<(), sutda_rules::ParamError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Params(BTreeMap<String, String>);

/// Why some text is not a list of parameters.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParamError {
    /// This part has no `=`.
    #[error("{0:?} is not NAME=VALUE")]
    NoValue(String),
    /// This part, which follows a comma, has no `=`.
    #[error("{0:?} is not NAME=VALUE; commas separate parameters, so no value can hold one")]
    AfterComma(String),
    /// This is no name.
    #[error("{0:?} cannot name a parameter: use letters, digits, `_`, `-` and `.`")]
    BadName(String),
    /// This name comes twice.
    #[error("the parameter {0} is given twice")]
    Repeated(String),
    /// They are too long together.
    #[error("a bot's parameters may have {} in all", quantity::size(MAX_BYTES as u64))]
    TooLong,
}

impl Params {
    /// # Errors
    /// If no parameter can have this name.
    pub fn check_name(name: &str) -> Result<(), ParamError> {
        let is_allowed = |c: char| c.is_alphanumeric() || "_-.".contains(c);
        match !name.is_empty() && name.chars().all(is_allowed) {
            true => Ok(()),
            false => Err(ParamError::BadName(name.to_owned())),
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// These with `changes` added, each in place of any of the same name.
    pub fn with(&self, changes: impl IntoIterator<Item = (String, String)>) -> Params {
        Params(self.0.clone().into_iter().chain(changes).collect())
    }

    /// A bot's name or path with these, as it is typed.
    pub fn after(&self, bot: &str) -> String {
        if self.is_empty() { bot.to_owned() } else { format!("{bot}@{self}") }
    }
}

impl FromStr for Params {
    type Err = ParamError;

    fn from_str(text: &str) -> Result<Params, ParamError> {
        if text.len() > MAX_BYTES {
            return Err(ParamError::TooLong);
        }
        let mut params = BTreeMap::new();
        for part in text.split(',') {
            let mistake =
                if params.is_empty() { ParamError::NoValue } else { ParamError::AfterComma };
            let (name, value) = part.split_once('=').ok_or_else(|| mistake(part.to_owned()))?;
            let (name, value) = (name.trim(), value.trim());
            Params::check_name(name)?;
            if params.insert(name.to_owned(), value.to_owned()).is_some() {
                return Err(ParamError::Repeated(name.to_owned()));
            }
        }
        Ok(Params(params))
    }
}

impl fmt::Display for Params {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs: Vec<_> = self.iter().map(|(name, value)| format!("{name}={value}")).collect();
        f.write_str(&pairs.join(","))
    }
}

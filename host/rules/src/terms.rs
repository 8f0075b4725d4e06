//! How languages are weighed against each other.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::settings::is_spelling_of;

/// What an instruction costs. The default is that of anything stored without terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Terms {
    /// It costs every bot the same, so a script gets far less done than compiled code.
    #[default]
    EqualFuel,
    /// It costs a compiled bot more, so one algorithm gets about as far in any language.
    EqualWork,
}

/// A name that is none of the [`Terms`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the terms are {} and {}", Terms::EqualFuel, Terms::EqualWork)]
pub struct UnknownTerms;

impl Terms {
    /// Each of them.
    pub const ALL: [Terms; 2] = [Terms::EqualFuel, Terms::EqualWork];

    /// The value of `--terms`.
    pub fn name(self) -> &'static str {
        match self {
            Terms::EqualFuel => "equal-fuel",
            Terms::EqualWork => "equal-work",
        }
    }
}

impl FromStr for Terms {
    type Err = UnknownTerms;

    fn from_str(text: &str) -> Result<Terms, UnknownTerms> {
        Terms::ALL.into_iter().find(|terms| is_spelling_of(text, terms.name())).ok_or(UnknownTerms)
    }
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

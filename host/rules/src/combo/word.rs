//! A legal Combo move.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text;

pub(super) const LENGTH: usize = 9;

/// Nine letters from a to z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Word([u8; LENGTH]);

/// Text that is not nine letters from a to z.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("gave {0:?}, but a word must be exactly 9 letters from a to z")]
pub struct NotAWord(String);

impl Word {
    /// The letters as ASCII.
    pub fn letters(self) -> [u8; LENGTH] {
        self.0
    }
}

impl FromStr for Word {
    type Err = NotAWord;

    fn from_str(word: &str) -> Result<Word, NotAWord> {
        match <[u8; LENGTH]>::try_from(word.as_bytes()) {
            Ok(letters) if letters.iter().all(u8::is_ascii_lowercase) => Ok(Word(letters)),
            _ => Err(NotAWord(text::shortened(word, 40).into_owned())),
        }
    }
}

impl TryFrom<String> for Word {
    type Error = NotAWord;

    fn try_from(word: String) -> Result<Word, NotAWord> {
        word.parse()
    }
}

impl From<Word> for String {
    fn from(word: Word) -> String {
        word.0.into_iter().map(char::from).collect()
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from(*self))
    }
}

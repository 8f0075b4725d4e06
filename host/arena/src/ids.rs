//! A type for each kind of id, so that one cannot be passed in place of another.
//!
//! All but [`GameId`] and [`LadderId`] are plain integers in JSON and SQL. None implements `ToSchema`, because utoipa
//! would then refer to it by name: give a field `value_type = i64` to keep it an integer there too.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

macro_rules! integer_ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, sqlx::Type)]
        #[serde(transparent)]
        #[sqlx(transparent, no_pg_array)]
        pub struct $name(pub i64);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = ParseIntError;

            fn from_str(text: &str) -> Result<$name, ParseIntError> {
                text.parse().map($name)
            }
        }
    )*};
}

integer_ids! {
    /// Identifies an account.
    AccountId,
    /// Identifies a bot. All its versions share it.
    BotId,
    /// Identifies one version among those of all bots. Visitors see a [`VersionNumber`] instead.
    VersionId,
    /// Counts one bot's versions, from 1.
    VersionNumber,
    /// Identifies a batch of games. A later batch has a larger id.
    BatchId,
    /// Identifies a submission that waits to be built.
    WaitingId,
    /// Identifies a token without giving it away.
    TokenId,
}

impl AccountId {
    /// Owns the built-ins that play in contests. Nobody can log in to it.
    pub const MARKS: AccountId = AccountId(-1);
}

/// Where a bot is entered. As text it is a game's name, or `@` and a contest's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, sqlx::Type)]
#[sqlx(transparent, no_pg_array)]
pub struct LadderId(String);

impl LadderId {
    pub fn of_game(game: &str) -> LadderId {
        LadderId(game.to_owned())
    }

    pub fn of_contest(contest: &str) -> LadderId {
        LadderId(format!("@{contest}"))
    }

    /// The contest's name, or `None` for a game's own ladder.
    pub fn contest(&self) -> Option<&str> {
        self.0.strip_prefix('@')
    }

    /// The ladder whose games count for the board of this key.
    pub fn of_board(key: &str) -> LadderId {
        LadderId(key.split(' ').next().unwrap_or(key).to_owned())
    }
}

impl fmt::Display for LadderId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl VersionNumber {
    pub const FIRST: VersionNumber = VersionNumber(1);
    pub const MAX: VersionNumber = VersionNumber(i64::MAX);

    pub fn next(self) -> VersionNumber {
        VersionNumber(self.0 + 1)
    }

    /// The number `count` versions earlier. No version has it if it is below 1.
    pub fn back(self, count: i64) -> VersionNumber {
        VersionNumber(self.0 - count)
    }
}

/// Identifies a ladder game. As text and in JSON it is `BATCH-NUMBER`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameId {
    pub batch: BatchId,
    /// Counts the batch's games, from 0.
    pub number: u64,
}

/// The text is not two numbers joined by a hyphen.
#[derive(Debug, thiserror::Error)]
#[error("a game's id is BATCH-NUMBER")]
pub struct ParseGameIdError;

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.batch, self.number)
    }
}

impl FromStr for GameId {
    type Err = ParseGameIdError;

    fn from_str(text: &str) -> Result<GameId, ParseGameIdError> {
        let (batch, number) = text.split_once('-').ok_or(ParseGameIdError)?;
        Ok(GameId {
            batch: batch.parse().map_err(|_| ParseGameIdError)?,
            number: number.parse().map_err(|_| ParseGameIdError)?,
        })
    }
}

impl Serialize for GameId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

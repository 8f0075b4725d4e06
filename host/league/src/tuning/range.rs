//! The values that one parameter may take.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sutda_rules::{ParamError, Params};

/// Whole numbers this large are still exact.
const LARGEST: f64 = 1e15;
const NARROWEST: f64 = 1e-12;
/// A real value is written to about this many digits of its range.
const DIGITS: i32 = 3;

/// `NAME=LOW..HIGH`, ends included. Its values are whole if both ends are written so, and there is a
/// whole number between them. `false..true` has the values 0 and 1.
///
/// ```
/// use sutda_league::tuning::Range;
///
/// let value = |range: &str| range.parse::<Range>().unwrap().text_at(0.7513);
/// assert_eq!([value("bet=1..10"), value("bet=1.0..10"), value("bluff=0..1")], ["8", "7.762", "0.751"]);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Range {
    /// The parameter's.
    pub name: String,
    /// The least value.
    pub low: f64,
    /// The greatest.
    pub high: f64,
    /// Whether only whole numbers are tried.
    pub is_whole: bool,
}

/// Why some text is no [`Range`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RangeError {
    /// It lacks the `=` or the `..`.
    #[error("write it as NAME=LOW..HIGH, such as bluff=0..1 or bet=1..20")]
    Shape,
    /// No parameter can have its name.
    #[error(transparent)]
    Name(#[from] ParamError),
    /// One of its ends is not a number, or is absurdly large.
    #[error("{0:?} is not a number between -1e15 and 1e15")]
    NotANumber(String),
    /// There is nothing between its ends.
    #[error("its low end must be below its high end")]
    Empty,
}

impl Range {
    /// The value at `position`, which goes from 0 at the low end to 1 at the high end.
    pub fn at(&self, position: f64) -> f64 {
        self.text_at(position).parse().expect("it was written from a number")
    }

    /// That value as a bot gets it.
    pub fn text_at(&self, position: f64) -> String {
        let width = self.high - self.low;
        let (value, decimals) = match self.is_whole {
            true => (self.low + (position * (width + 1.0)).floor(), 0),
            false => (self.low + position * width, (DIGITS - width.log10().floor() as i32).max(0)),
        };
        let value = crate::stats::rounded(value, decimals).clamp(self.low, self.high);
        value.to_string()
    }

    /// How many values it has, if they can be counted.
    pub(super) fn count(&self) -> Option<f64> {
        self.is_whole.then_some(self.high - self.low + 1.0)
    }
}

impl FromStr for Range {
    type Err = RangeError;

    fn from_str(text: &str) -> Result<Range, RangeError> {
        let (name, ends) = text.split_once('=').ok_or(RangeError::Shape)?;
        let (low, high) = ends.split_once("..").ok_or(RangeError::Shape)?;
        // `0...5` could end in 5 or in .5.
        if ends.contains("...") {
            return Err(RangeError::Shape);
        }
        let (name, ends) = (name.trim(), [low.trim(), high.trim_start_matches('=').trim()]);
        Params::check_name(name)?;
        if ends == ["false", "true"] {
            return Ok(Range { name: name.to_owned(), low: 0.0, high: 1.0, is_whole: true });
        }
        let number = |end: &str| {
            let number = end.parse().ok().filter(|number: &f64| number.abs() <= LARGEST);
            number.ok_or_else(|| RangeError::NotANumber(end.to_owned()))
        };
        let (low, high) = (number(ends[0])?, number(ends[1])?);
        if high - low < NARROWEST {
            return Err(RangeError::Empty);
        }
        let is_whole = high - low >= 2.0 && ends.iter().all(|end| end.parse::<i64>().is_ok());
        Ok(Range { name: name.to_owned(), low, high, is_whole })
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Range { name, low, high, is_whole } = self;
        match is_whole {
            true if high - low == 1.0 => write!(f, "{name}=false..true"),
            true => write!(f, "{name}={low}..{high}"),
            false => write!(f, "{name}={low:?}..{high:?}"),
        }
    }
}

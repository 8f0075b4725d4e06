//! What a referee returns. An error says what is wrong with it, to follow "it returned a step that".

use std::borrow::Cow;

use serde_json::Value;

use super::Show;
use super::moves::{depth, size};
use crate::text;

const MAX_STEP_BYTES: usize = 2 << 20;
const MAX_VIEW_BYTES: usize = 64 << 10;
const MAX_VIEW_DEPTH: usize = 32;
const MAX_SHOW_BYTES: usize = 64 << 10;
const MAX_REASON_BYTES: usize = 1000;
/// JavaScript counts exactly up to here.
const MAX_SCORE: f64 = 9_007_199_254_740_991.0;
const MAX_QUOTED_BYTES: usize = 80;
const KEYS: [&str; 4] = ["ask", "scores", "illegal", "show"];

/// Every list is by seat.
pub(super) struct Step {
    pub outcome: Outcome,
    /// It may be shorter than the table.
    pub illegal: Vec<Option<String>>,
    pub show: Option<Show>,
}

pub(super) enum Outcome {
    /// Each view as JSON.
    Ask(Vec<Option<String>>),
    /// Only a seat that has faulted may be without one.
    Scores(Vec<Option<i64>>),
}

impl Step {
    pub fn parse(json: &str, seats: usize) -> Result<Step, String> {
        if json.len() > MAX_STEP_BYTES {
            return Err(format!("is larger than {}", size(MAX_STEP_BYTES)));
        }
        let step = serde_json::from_str(&without_half_characters(json));
        let step = step.map_err(|why| format!("is not JSON: {why}"))?;
        let Value::Object(fields) = &step else {
            return Err(format!("is {}, and no object with `ask` or `scores`", quoted(&step)));
        };
        check_keys(fields.keys(), &KEYS, "has")?;
        let outcome = match (&step["scores"], &step["ask"]) {
            (Value::Null, Value::Null) => return Err("has neither `ask` nor `scores`".to_owned()),
            (Value::Null, views) => Outcome::Ask(by_seat("ask", views, seats, view)?),
            (scores, _) => Outcome::Scores(by_seat("scores", scores, seats, score)?),
        };
        let illegal = match &step["illegal"] {
            Value::Null => Vec::new(),
            Value::Array(some) if some.len() < seats => {
                by_seat("illegal", &step["illegal"], some.len(), reason)?
            }
            all => by_seat("illegal", all, seats, reason)?,
        };
        Ok(Step { outcome, illegal, show: show(&step["show"])? })
    }
}

impl Show {
    pub(super) fn bytes(&self) -> usize {
        self.text.len() + self.svg.as_ref().map_or(0, String::len)
    }
}

/// JavaScript leaves half of an emoji when it cuts a text short, and a Rust string cannot hold that.
fn without_half_characters(json: &str) -> Cow<'_, str> {
    const ESCAPE: usize = r"\ufffd".len();
    let unit = |at| u16::from_str_radix(json.get(at..at + ESCAPE)?.strip_prefix(r"\u")?, 16).ok();
    let (mut whole, mut at) = (Cow::Borrowed(json), 0);
    while let Some(skipped) = json.get(at..).and_then(|rest| rest.find('\\')) {
        at += skipped;
        at += match (unit(at), unit(at + ESCAPE)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => 2 * ESCAPE,
            (Some(0xD800..=0xDFFF), _) => {
                whole.to_mut().replace_range(at..at + ESCAPE, r"\ufffd");
                ESCAPE
            }
            _ => 2,
        };
    }
    whole
}

fn quoted(value: &Value) -> String {
    text::shortened(&value.to_string(), MAX_QUOTED_BYTES).into_owned()
}

/// A misspelt key would otherwise do nothing, and nobody would know.
fn check_keys<'a>(
    mut keys: impl Iterator<Item = &'a String>,
    known: &[&str],
    place: &str,
) -> Result<(), String> {
    keys.find(|key| !known.contains(&key.as_str())).map_or(Ok(()), |key| {
        let (key, known) = (text::shortened(key, MAX_QUOTED_BYTES), known.join(", "));
        Err(format!("{place} the key `{key}`, which is none of {known}"))
    })
}

fn by_seat<T>(
    key: &str,
    list: &Value,
    seats: usize,
    read: fn(&Value) -> Result<T, String>,
) -> Result<Vec<Option<T>>, String> {
    let items = list.as_array().filter(|items| items.len() == seats).ok_or_else(|| {
        format!("has {} as `{key}`, which must be a list of {seats}, by seat", quoted(list))
    })?;
    let item = |(seat, item): (usize, &Value)| match item {
        Value::Null => Ok(None),
        // As from `isWrong && "why"`, or `isItsTurn && view`.
        Value::Bool(false) if key != "scores" => Ok(None),
        item => read(item).map(Some).map_err(|why| format!("has for seat {seat} {why}")),
    };
    items.iter().enumerate().map(item).collect()
}

fn view(view: &Value) -> Result<String, String> {
    match view.to_string() {
        json if json.len() > MAX_VIEW_BYTES => {
            Err(format!("a view that is larger than {}", size(MAX_VIEW_BYTES)))
        }
        _ if depth(view) > MAX_VIEW_DEPTH => {
            Err(format!("a view that is nested more than {MAX_VIEW_DEPTH} deep"))
        }
        json => Ok(json),
    }
}

fn score(score: &Value) -> Result<i64, String> {
    match score.as_f64() {
        Some(number) if number.abs() > MAX_SCORE => {
            Err(format!("the score {score}, which is too large"))
        }
        Some(number) if number.fract() == 0.0 => Ok(number as i64),
        Some(_) => Err(format!("the score {score}, which is not whole; count in smaller units")),
        None => Err(format!("the score {}, which is no number", quoted(score))),
    }
}

fn reason(reason: &Value) -> Result<String, String> {
    let wrong = || format!("{} in `illegal`, which must be null or a text", quoted(reason));
    Ok(text::shortened(reason.as_str().ok_or_else(wrong)?, MAX_REASON_BYTES).into_owned())
}

fn show(show: &Value) -> Result<Option<Show>, String> {
    let part = |key: &str| match &show[key] {
        Value::Null => Ok(None),
        Value::String(text) => Ok(Some(text.clone())),
        other => Err(format!("has {} as `show.{key}`, which must be a text", quoted(other))),
    };
    let show = match show {
        Value::Null => return Ok(None),
        Value::String(text) => Show { text: text.clone(), svg: None },
        Value::Object(fields) => {
            check_keys(fields.keys(), &["text", "svg"], "has in `show`")?;
            Show { text: part("text")?.unwrap_or_default(), svg: part("svg")? }
        }
        other => return Err(format!("has {} as `show`, and no object with `text`", quoted(other))),
    };
    match show.bytes() > MAX_SHOW_BYTES {
        true => Err(format!("shows more than {}", size(MAX_SHOW_BYTES))),
        false => Ok(Some(show)),
    }
}

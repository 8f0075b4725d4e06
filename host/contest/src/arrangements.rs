//! The keys that only an arena acts on.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use sutda_rules::{GameInfo, text};
use sutda_sandbox::{built_in, built_ins};
use toml::de::DeValue;

use crate::limits::set;
use crate::time::parse_time;
use crate::value::as_flag;

pub(crate) const KEYS: [&str; 8] =
    ["title", "description", "opens", "deadline", "join", "marks", "final-games", "max-bots"];
const MAX_TITLE_LENGTH: usize = 100;

/// How a contest is held on an arena. None of it decides how a game goes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arrangements {
    /// One line.
    pub title: Option<String>,
    /// Plain text.
    pub description: String,
    /// In Unix time, as `deadline` is.
    pub opens: Option<i64>,
    /// When submissions end.
    pub deadline: Option<i64>,
    /// Whether only those with its join code may enter and look, if the file says.
    pub needs_code: Option<bool>,
    /// The names of the built-ins that play as fixed marks.
    pub marks: Vec<String>,
    /// For each pairing of the final.
    pub final_games: Option<u32>,
    /// For each entrant.
    pub max_bots: Option<u32>,
}

impl Arrangements {
    /// `key` is one of [`KEYS`].
    pub(crate) fn take(&mut self, key: &str, value: &DeValue, game: &GameInfo) -> Result<()> {
        if key == "marks" {
            return self.take_marks(value, game);
        }
        let given = as_flag(key, value)?;
        let wrong = || format!("{key} cannot be {:?}", text::shortened(&given, MAX_TITLE_LENGTH));
        self.take_text(key, &given).with_context(wrong)
    }

    fn take_text(&mut self, key: &str, given: &str) -> Result<()> {
        match key {
            "title" => self.title = Some(title(given)?),
            "description" => {
                self.description = text::indented(&given.trim().replace("\r\n", "\n"), "")
            }
            "opens" => self.opens = Some(parse_time(given)?),
            "deadline" => self.deadline = Some(parse_time(given)?),
            "join" => {
                let cure = r#"it is "open" or "code". The arena makes the code, so that the file can be handed out"#;
                ensure!(["open", "code"].contains(&given), cure);
                self.needs_code = Some(given == "code");
            }
            "final-games" => set(&mut self.final_games, number(given, 2..=100_000)?)?,
            "max-bots" => set(&mut self.max_bots, number(given, 1..=1000)?)?,
            _ => unreachable!("it is one of the keys"),
        }
        if let Some((opens, deadline)) = self.opens.zip(self.deadline) {
            ensure!(opens <= deadline, "the deadline would come before the contest opens");
        }
        Ok(())
    }

    fn take_marks(&mut self, value: &DeValue, game: &GameInfo) -> Result<()> {
        let all = Vec::from_iter(built_ins(game).map(|bot| bot.name));
        let DeValue::Array(names) = value else {
            bail!("marks is a list of built-ins, such as [{:?}]", all.first().unwrap_or(&"easy"));
        };
        for name in names {
            let name = as_flag("a mark", name.get_ref())?;
            let unknown =
                || format!("{} has no built-in {name:?}; it has {}", game.title, all.join(", "));
            let mark = built_in(game, &name).with_context(unknown)?.name.to_owned();
            ensure!(!self.marks.contains(&mark), "{mark} is given twice");
            self.marks.push(mark);
        }
        Ok(())
    }
}

fn title(given: &str) -> Result<String> {
    let title = given.trim();
    ensure!(
        (1..=MAX_TITLE_LENGTH).contains(&title.chars().count()) && text::one_line(title) == title,
        "it must be one line of 1 to {MAX_TITLE_LENGTH} characters"
    );
    Ok(title.to_owned())
}

fn number(given: &str, allowed: RangeInclusive<u32>) -> Result<u32> {
    let number = given.parse().ok().filter(|number| allowed.contains(number));
    number.with_context(|| format!("it must be from {} to {}", allowed.start(), allowed.end()))
}

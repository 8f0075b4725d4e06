//! A whole `contest.toml`.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use sutda_plugin::package_name;
use sutda_rules::{
    Catalogue, Conditions, EngineName, GameInfo, Limits, Purpose, Settings, Terms, quantity,
};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::arrangements::{self, Arrangements};
use crate::limits::{GivenLimits, LIMITS, limit_named};
use crate::value::as_flag;

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 64 << 10;

/// A file in which every key and value has been checked.
#[derive(Clone, Debug)]
pub struct ContestFile {
    /// As it was written, but in UTF-8.
    pub text: String,
    /// Which game.
    pub game: Arc<GameInfo>,
    /// What fuel buys.
    pub terms: Terms,
    /// As `--set` takes them. The game has accepted each.
    pub settings: Vec<String>,
    /// Those under `[limits]`.
    pub limits: GivenLimits,
    /// What only an arena acts on.
    pub arrangements: Arrangements,
}

/// Why a file cannot be used. It may quote the file.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// It is larger than [`MAX_FILE_BYTES`].
    #[error("it is larger than {}", quantity::size(MAX_FILE_BYTES as u64))]
    TooLarge,
    /// It is in no known encoding.
    #[error("it is not plain text; save it as UTF-8")]
    NotText,
    /// One line is wrong.
    #[error("line {line}: {why}")]
    Mistake {
        /// Which, from 1.
        line: usize,
        /// What is wrong, and what would be right.
        why: String,
    },
}

/// Finds the game that the key `game` stands for, or says why there is none.
pub type FindGame<'a> = dyn Fn(&str) -> Result<Arc<GameInfo>> + 'a;

type TakeKey = fn(&mut ContestFile, &str, &DeValue) -> Result<()>;

/// What is wrong at some byte of the file.
struct Mistake(usize, anyhow::Error);

impl ContestFile {
    /// The bytes may be in UTF-8, UTF-16 or a legacy encoding.
    ///
    /// # Errors
    /// See [`FileError`].
    pub fn parse(bytes: &[u8]) -> Result<ContestFile, FileError> {
        ContestFile::parse_with(bytes, &|name| Ok(Arc::clone(Catalogue::built_in().named(name)?)))
    }

    /// Like [`ContestFile::parse`], with the same errors, where `game` may name a plug-in.
    pub fn parse_with(bytes: &[u8], find_game: &FindGame) -> Result<ContestFile, FileError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(FileError::TooLarge);
        }
        let (text, _) = sutda_project::decode(bytes).map_err(|_| FileError::NotText)?;
        let mut file = ContestFile {
            text: text.clone(),
            game: Arc::clone(Catalogue::built_in().default_game()),
            terms: Terms::EqualWork,
            settings: Vec::new(),
            limits: GivenLimits::default(),
            arrangements: Arrangements::default(),
        };
        file.take_all(&text, find_game).map_err(|Mistake(at, why)| FileError::Mistake {
            line: 1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count(),
            why: format!("{why:#}"),
        })?;
        Ok(file)
    }

    /// What its games are played under, where no flag has a say.
    pub fn conditions(&self, engine: EngineName) -> Conditions {
        let settings = Settings::parse(&self.game, Purpose::Contest, &self.settings);
        Conditions {
            game: Arc::clone(&self.game),
            engine,
            settings: settings.expect("the game has accepted each"),
            limits: self.limits.over(Limits::default()),
            terms: self.terms,
        }
    }

    /// The same file with another deadline, which is in RFC 3339. Its comments and layout stay.
    ///
    /// # Errors
    /// If that is no time, or is before the opening.
    pub fn with_deadline(&self, deadline: &str) -> Result<ContestFile, FileError> {
        let text = self.text_with("deadline", deadline);
        ContestFile::parse_with(text.as_bytes(), &|_| Ok(Arc::clone(&self.game)))
    }

    /// Its text for another machine, where a plug-in game is its package, lying beside the file.
    pub fn portable_text(&self) -> String {
        match self.game.plugin {
            Some(_) => self.text_with("game", &format!("{:?}", package_name(&self.game.name))),
            None => self.text.clone(),
        }
    }

    fn text_with(&self, key: &str, value: &str) -> String {
        let top = DeTable::parse(&self.text).expect("it has been parsed before");
        let mut text = self.text.clone();
        match top.get_ref().get(key) {
            Some(earlier) => text.replace_range(earlier.span(), value),
            None => text.insert_str(0, &format!("{key} = {value}\n")),
        }
        text
    }

    fn take_all(&mut self, text: &str, find_game: &FindGame) -> Result<(), Mistake> {
        let top = DeTable::parse(text).map_err(|error| {
            let cure = r#"A line looks like fuel = "100M", with straight quotes around any text"#;
            let why = anyhow!("this is not TOML: {}. {cure}", error.message().trim_end());
            Mistake(error.span().map_or(0, |span| span.start), why)
        })?;
        // What the other keys may be depends on the game.
        let mut entries = Vec::from_iter(top.get_ref());
        entries.sort_by_key(|(key, _)| (key.get_ref() != "game", key.span().start));
        for (key, value) in entries {
            let (take, table): (TakeKey, _) = match (key.get_ref().as_ref(), value.get_ref()) {
                ("settings", DeValue::Table(table)) => (Self::take_setting, table),
                ("limits", DeValue::Table(table)) => (Self::take_limit, table),
                ("game", value) => {
                    self.game =
                        as_flag("game", value).and_then(|it| find_game(&it)).map_err(at(key))?;
                    continue;
                }
                (name, value) => {
                    self.take_top(name, value).map_err(at(key))?;
                    continue;
                }
            };
            for (key, value) in table {
                take(self, key.get_ref(), value.get_ref()).map_err(at(key))?;
            }
        }
        Ok(())
    }

    fn take_top(&mut self, key: &str, value: &DeValue) -> Result<()> {
        match &*key.replace('_', "-") {
            "terms" => {
                let text = as_flag(key, value)?;
                self.terms = text.parse().with_context(|| format!("terms cannot be {text:?}"))?;
            }
            "settings" | "limits" => bail!("{key} is a table, which starts with the line [{key}]"),
            key if arrangements::KEYS.contains(&key) => {
                self.arrangements.take(key, value, &self.game)?
            }
            _ => bail!(
                "there is no key {key:?} here; the keys are game, terms, [settings] and [limits], and for an arena {}{}",
                arrangements::KEYS.join(", "),
                self.home_of(key)
            ),
        }
        Ok(())
    }

    fn take_setting(&mut self, key: &str, value: &DeValue) -> Result<()> {
        let hint = if self.is_setting(key) { String::new() } else { self.home_of(key) };
        let given = as_flag(key, value).map_err(|error| anyhow!("{error}{hint}"))?;
        let change = format!("{key}={given}");
        Settings::parse(&self.game, Purpose::Contest, [&change])
            .map_err(|error| anyhow!("{error}{hint}"))?;
        let plain =
            |change: &str| change.split('=').next().map(|key| key.replace('_', "-").to_lowercase());
        ensure!(
            self.settings.iter().all(|other| plain(other) != plain(&change)),
            "{key} is given twice"
        );
        self.settings.push(change);
        Ok(())
    }

    fn take_limit(&mut self, key: &str, value: &DeValue) -> Result<()> {
        let Some(set) = limit_named(key) else {
            let valid = LIMITS.map(|(name, _)| name).join(", ");
            bail!("there is no limit {key:?}; the limits are {valid}{}", self.home_of(key));
        };
        let text = as_flag(key, value)?;
        set(&mut self.limits, &text).with_context(|| format!("{key} cannot be {text:?}"))
    }

    fn is_setting(&self, key: &str) -> bool {
        self.game.settings.iter().any(|setting| setting.is_called(key))
    }

    /// A hint for a key that is right, but in the wrong part of the file.
    fn home_of(&self, key: &str) -> String {
        let is_top = ["game", "terms"].contains(&key)
            || arrangements::KEYS.contains(&&*key.replace('_', "-"));
        let home = match key {
            _ if is_top => "above the first [table]",
            _ if limit_named(key).is_some() => "under [limits]",
            _ if self.is_setting(key) => "under [settings]",
            _ => return String::new(),
        };
        format!(". Move {key} {home}")
    }
}

fn at<T>(place: &Spanned<T>) -> impl FnOnce(anyhow::Error) -> Mistake {
    let start = place.span().start;
    move |why| Mistake(start, why)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arrangements_are_read_wherever_the_game_is_named() {
        let text = "marks = ['Shark5']\ngame = 'numfield'\njoin = 'code'\nmax_bots = 1\r\n\
                    description = \"\"\"\r\nOne\r\nTwo\r\n\"\"\"\nopens = 2027-03-01 18:00+09:00";
        let read = ContestFile::parse(text.as_bytes()).unwrap().arrangements;
        assert_eq!((read.marks.len(), read.needs_code, read.max_bots), (1, Some(true), Some(1)));
        assert_eq!((&*read.description, read.opens), ("One\nTwo", Some(1_803_891_600)));
    }

    #[test]
    fn a_wrong_arrangement_is_refused_with_its_line_and_its_cure() {
        for (text, saying) in [
            ("\ndeadline = 2027-03-01T18:00:00", "line 2: deadline cannot be"),
            ("deadline = 2027-03-01", "its zone"),
            ("opens = 2027-03-02T00:00Z\ndeadline = 2027-03-01T00:00Z", "before the contest opens"),
            ("join = 'hunter2'", "The arena makes the code"),
            ("marks = 'level1'", "a list of built-ins"),
            ("marks = ['level9']", "level1, level2"),
            ("title = \"a\\nb\"", "one line"),
            ("final-games = 1", "from 2 to"),
            ("[settings]\nmarks = ['level1']", "Move marks above the first [table]"),
            ("[limits]\ndeadline = 2027-03-01T00:00Z", "Move deadline above"),
        ] {
            let said = ContestFile::parse(text.as_bytes()).unwrap_err().to_string();
            assert!(said.contains(saying), "{text}: {said}");
        }
    }

    #[test]
    fn another_deadline_leaves_the_rest_of_the_file_as_it_was() {
        let moved = |text: &str| {
            let file = ContestFile::parse(text.as_bytes()).unwrap();
            file.with_deadline("2028-01-01T00:00:00Z").unwrap().text
        };
        assert_eq!(
            moved("# 봄\ndeadline = '2027-03-01 18:00Z' # late\n"),
            "# 봄\ndeadline = 2028-01-01T00:00:00Z # late\n"
        );
        assert_eq!(moved("[limits]\n"), "deadline = 2028-01-01T00:00:00Z\n[limits]\n");
    }
}

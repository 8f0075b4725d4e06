//! `contest.toml`: the conditions that a contest is judged under.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use sutda_project::CONTEST_FILE;
use sutda_rules::{Catalogue, GameInfo, Purpose, Settings, Terms, quantity};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::limits::{BudgetFlag, LimitFlags, fuel, memory, seconds};
use crate::flags;
use crate::output::usage;

const MAX_BYTES: u64 = 64 << 10;
const KEYS: &str = "game, terms, [settings] and [limits]";

type SetLimit = fn(&mut ContestFile, &str) -> Result<()>;

/// Each key of `[limits]`, which is named like its flag.
const LIMITS: [(&str, SetLimit); 8] = [
    ("fuel", |file, text| set(&mut file.limits.fuel, fuel(text))),
    ("bank", |file, text| set(&mut file.limits.bank, fuel(text))),
    ("startup-fuel", |file, text| set(&mut file.limits.startup_fuel, fuel(text))),
    ("memory", |file, text| set(&mut file.limits.memory, memory(text))),
    ("call-time", |file, text| set(&mut file.limits.time.call_time, seconds(text))),
    ("game-time", |file, text| set(&mut file.limits.time.game_time, seconds(text))),
    ("compile-time", |file, text| set(&mut file.limits.time.compile_time, seconds(text))),
    ("cpu-budget", |file, text| set(&mut file.budget.cpu_budget, seconds(text))),
];

pub struct ContestFile {
    pub path: PathBuf,
    pub text: String,
    pub game: Arc<GameInfo>,
    /// As `--set` takes them. The game has accepted each.
    pub settings: Vec<String>,
    /// With the terms, which are always given.
    pub limits: LimitFlags,
    pub budget: BudgetFlag,
}

/// What is wrong at some byte of the file.
struct Mistake(usize, anyhow::Error);

impl ContestFile {
    pub fn read(path: &Path) -> Result<ContestFile> {
        let text = read_text(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut file = ContestFile {
            path: path.to_owned(),
            text: text.clone(),
            game: Arc::clone(Catalogue::built_in().default_game()),
            settings: Vec::new(),
            limits: LimitFlags { terms: Some(Terms::EqualWork), ..LimitFlags::default() },
            budget: BudgetFlag::default(),
        };
        file.take_all(&text).map_err(|Mistake(at, why)| {
            let line = 1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count();
            usage(format_args!("{}:{line}: {why:#}", path.display()))
        })?;
        Ok(file)
    }

    fn take_all(&mut self, text: &str) -> Result<(), Mistake> {
        let top = DeTable::parse(text).map_err(|error| {
            let cure = r#"A line looks like fuel = "100M", with straight quotes around any text"#;
            let why = anyhow!("this is not TOML: {}. {cure}", error.message().trim_end());
            Mistake(error.span().map_or(0, |span| span.start), why)
        })?;
        let mut tables = Vec::new();
        for (key, value) in top.get_ref() {
            let name = key.get_ref().as_ref();
            let taken = match (name, value.get_ref()) {
                ("settings" | "limits", DeValue::Table(table)) => {
                    tables.push((name, table));
                    Ok(())
                }
                (_, value) => self.take_top(name, value),
            };
            taken.map_err(at(key))?;
        }
        // Only now is the game known.
        for (name, table) in tables {
            let take = if name == "settings" { Self::take_setting } else { Self::take_limit };
            for (key, value) in table {
                take(self, key.get_ref(), value.get_ref()).map_err(at(key))?;
            }
        }
        Ok(())
    }

    fn take_top(&mut self, key: &str, value: &DeValue) -> Result<()> {
        match key {
            "game" => self.game = flags::game(&as_flag(key, value)?)?,
            "terms" => {
                let text = as_flag(key, value)?;
                let terms = text.parse().with_context(|| format!("terms cannot be {text:?}"))?;
                self.limits.terms = Some(terms);
            }
            "settings" | "limits" => bail!("{key} is a table, which starts with the line [{key}]"),
            _ => bail!("there is no key {key:?} here; the keys are {KEYS}{}", self.home_of(key)),
        }
        Ok(())
    }

    fn take_setting(&mut self, key: &str, value: &DeValue) -> Result<()> {
        let change = format!("{key}={}", as_flag(key, value)?);
        let is_known = self.is_setting(key);
        let hint = if is_known { String::new() } else { self.home_of(key) };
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
        set(self, &text).with_context(|| format!("{key} cannot be {text:?}"))
    }

    fn is_setting(&self, key: &str) -> bool {
        self.game.settings.iter().any(|setting| setting.name == key.replace('_', "-"))
    }

    /// A hint for a key that is right, but in the wrong part of the file.
    fn home_of(&self, key: &str) -> String {
        let home = match key {
            "game" | "terms" => "above the first [table]",
            _ if limit_named(key).is_some() => "under [limits]",
            _ if self.is_setting(key) => "under [settings]",
            _ => return String::new(),
        };
        format!(". Move {key} {home}")
    }
}

fn read_text(path: &Path) -> Result<String> {
    ensure!(!path.is_dir(), "it is a folder; name the file, such as its {CONTEST_FILE}");
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        bail!("it is larger than {}", quantity::size(MAX_BYTES));
    }
    let decoded = sutda_project::decode(&bytes);
    Ok(decoded.map_err(|_| anyhow!("it is not plain text; save it as UTF-8"))?.0)
}

fn limit_named(key: &str) -> Option<SetLimit> {
    LIMITS.iter().find(|(name, _)| *name == key.replace('_', "-")).map(|(_, set)| *set)
}

fn set<T>(slot: &mut Option<T>, value: Result<T>) -> Result<()> {
    if slot.replace(value?).is_some() {
        bail!("it is given twice");
    }
    Ok(())
}

fn at<T>(place: &Spanned<T>) -> impl FnOnce(anyhow::Error) -> Mistake {
    let start = place.span().start;
    move |why| Mistake(start, why)
}

/// The value as it would be typed after its flag.
fn as_flag(key: &str, value: &DeValue) -> Result<String> {
    match value {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(number) => Ok(i128::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| number.to_string(), |number| number.to_string())),
        DeValue::Float(number) => Ok(number.as_str().replace('+', "")),
        other => bail!("{key} takes a number or a text, and no {}", other.type_str()),
    }
}

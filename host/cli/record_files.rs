//! Records on disk, and choosing one of their players.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sutda_rules::{Catalogue, Record, quantity, text};

use crate::output::usage;

/// Several times the longest game that the settings allow.
const MAX_RECORD_BYTES: u64 = 256 << 20;
const MAX_LISTED_NAMES: usize = 10;

pub fn read(path: &Path) -> Result<Record> {
    let limit = quantity::size(MAX_RECORD_BYTES);
    let too_large = || format!("it is larger than {limit}, the limit for a record");
    let read = || {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        ensure!(file.metadata()?.len() <= MAX_RECORD_BYTES, too_large());
        // A pipe has no size until it ends.
        file.take(MAX_RECORD_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_RECORD_BYTES, too_large());
        // A byte order mark decides, as when PowerShell has saved the JSON as UTF-16.
        Ok(Record::from_json(&encoding_rs::UTF_8.decode(&bytes).0, Catalogue::built_in())?)
    };
    read().with_context(|| format!("cannot open {}", path.display()))
}

/// The records that `path` stands for: a `.json` file, or a folder that has nothing else to show.
pub fn at(path: &Path) -> Option<Vec<PathBuf>> {
    let is_json =
        |path: &Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
    let Ok(entries) = fs::read_dir(path) else {
        return is_json(path).then(|| vec![path.to_owned()]);
    };
    let is_shown = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        !name.starts_with('.') && !["Thumbs.db", "desktop.ini"].contains(&&*name)
    };
    let mut files: Vec<_> = entries.flatten().filter(is_shown).map(|entry| entry.path()).collect();
    files.sort();
    (!files.is_empty() && files.iter().all(|file| is_json(file))).then_some(files)
}

/// The one of `names` that was typed after `flag`, in any letter case, and with or without its
/// parameters.
pub fn player_named<'a>(flag: &str, typed: &str, names: &[&'a str]) -> Result<&'a str> {
    let exact = names.iter().find(|name| **name == typed);
    let alike = || names.iter().find(|name| name.to_lowercase() == typed.to_lowercase());
    let mut variants = names.iter().filter(|name| name.split('@').next() == Some(typed));
    let only_variant = variants.next().filter(|_| variants.next().is_none());
    exact.or_else(alike).or(only_variant).copied().ok_or_else(|| {
        let guess = text::closest(typed, names.iter().copied());
        let hint = guess.map_or_else(
            || format!("The players are {}.", listed(names)),
            |name| format!("Did you mean {name}?"),
        );
        usage(format_args!("{flag} {typed}: no player has that name. {hint}"))
    })
}

pub fn listed(names: &[&str]) -> String {
    match names.split_at_checked(MAX_LISTED_NAMES) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

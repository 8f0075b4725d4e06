//! A `contest.toml` on disk.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sutda_contest::{ContestFile, FileError, GivenLimits, MAX_FILE_BYTES};
use sutda_project::CONTEST_FILE;

use super::limits::{BudgetFlag, LimitFlags, TimeFlags};
use crate::flags::game_from;
use crate::output::usage;

pub struct Config {
    pub path: PathBuf,
    pub file: ContestFile,
}

impl Config {
    pub fn read(path: &Path) -> Result<Config> {
        let cannot_read = || format!("cannot read {}", path.display());
        let find_game = |typed: &str| game_from(path.parent().unwrap_or(path), typed);
        match ContestFile::parse_with(&read_start(path).with_context(cannot_read)?, &find_game) {
            Err(FileError::Mistake { line, why }) => {
                Err(usage(format_args!("{}:{line}: {why}", path.display())))
            }
            parsed => Ok(Config { path: path.to_owned(), file: parsed.with_context(cannot_read)? }),
        }
    }

    /// With the terms, which are always given.
    pub fn limits(&self) -> LimitFlags {
        let GivenLimits { fuel, bank, startup_fuel, memory, .. } = self.file.limits;
        let GivenLimits { call_time, game_time, compile_time, .. } = self.file.limits;
        let time = TimeFlags { call_time, game_time, compile_time };
        LimitFlags { terms: Some(self.file.terms), fuel, bank, startup_fuel, memory, time }
    }

    pub fn budget(&self) -> BudgetFlag {
        BudgetFlag { cpu_budget: self.file.limits.cpu_budget }
    }
}

/// One byte past the limit is enough to refuse a file of any size.
fn read_start(path: &Path) -> Result<Vec<u8>> {
    ensure!(!path.is_dir(), "it is a folder; name the file, such as its {CONTEST_FILE}");
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

//! `admin contest`: an organiser's tasks, from a shell.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sutda_arena::ContestTask;
use sutda_contest::ContestFile;

use crate::conditions::{Config, TimeFlags};

#[derive(clap::Subcommand)]
pub enum ContestAction {
    /// Make a contest from a contest.toml, and print its join code if it has one
    Create {
        /// One word for addresses and commands, such as spring-2027
        name: String,
        /// Its conditions, title, times, marks and who may join
        #[arg(long, value_name = "FILE")]
        config: PathBuf,
    },
    /// List the contests
    List,
    /// Show a contest's rules, join code, entrants and bots
    Show { name: String },
    /// Put another file in place of a contest's; its conditions cannot change once it has entries
    Update {
        name: String,
        /// The whole new file
        #[arg(long, value_name = "FILE")]
        config: PathBuf,
    },
    /// Move the deadline for everyone, until the final has begun
    Deadline {
        name: String,
        /// Such as 2027-03-01T18:00:00+09:00, or `now`
        when: String,
    },
    /// Give one account a later deadline, which the final waits for
    Extend {
        name: String,
        account: String,
        /// Such as 2027-03-03T18:00:00+09:00; or `now` to end it, which may begin the final; or `none` to take it back
        until: String,
    },
    /// Replace the join code; those who have joined stay
    NewCode { name: String },
    /// Remove an entrant and its bots from a contest
    RemoveEntrant { name: String, account: String },
    /// Print the standings and every game as JSON, with nobody's code or output
    Export {
        name: String,
        /// Print the standings alone, for a spreadsheet
        #[arg(long)]
        csv: bool,
    },
    /// Remove a contest for good
    Remove {
        name: String,
        /// Go ahead although entrants have bots in it, which go too
        #[arg(long)]
        with_entries: bool,
    },
}

impl ContestAction {
    pub fn task(self) -> Result<ContestTask> {
        Ok(match self {
            Self::Create { name, config } => ContestTask::Create { name, file: tried(&config)? },
            Self::List => ContestTask::List,
            Self::Show { name } => ContestTask::Show { name },
            Self::Update { name, config } => ContestTask::Update { name, file: tried(&config)? },
            Self::Deadline { name, when } => ContestTask::Deadline { name, when },
            Self::Extend { name, account, until } => ContestTask::Extend { name, account, until },
            Self::NewCode { name } => ContestTask::NewCode { name },
            Self::RemoveEntrant { name, account } => ContestTask::RemoveEntrant { name, account },
            Self::Export { name, csv } => ContestTask::Export { name, is_csv: csv },
            Self::Remove { name, with_entries } => {
                ContestTask::Remove { name, may_have_entries: with_entries }
            }
        })
    }
}

fn tried(path: &Path) -> Result<ContestFile> {
    let file = Config::read(path)?.file;
    if file.game.plugin.is_some() {
        sutda_arena::try_game(&TimeFlags::default().sandbox(1)?, &file, None)?;
    }
    Ok(file)
}

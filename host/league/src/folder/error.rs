//! Why a folder cannot be used.

use std::io;
use std::path::{Path, PathBuf};

use sutda_rules::{ConditionsError, Void, quantity};

use super::{FOLDER_FORMAT, JOURNAL, MANIFEST};

/// What is wrong with a folder, or with one of its files.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct FolderError {
    path: PathBuf,
    problem: Box<FolderProblem>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum FolderProblem {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is a file, not a folder")]
    NotAFolder,
    #[error("it has no {MANIFEST}, so it is not the --out folder of a run")]
    NoRun,
    #[error("it has a {0} but no {1}; use another --out folder")]
    OthersFile(&'static str, &'static str),
    #[error("its games were saved as UTF-16; save {JOURNAL} as UTF-8")]
    Utf16,
    #[error("another run is using it")]
    InUse,
    #[error("it is damaged or not ours: {0}")]
    Json(#[from] serde_json::Error),
    #[error("it is damaged: its list of bots is not whole")]
    BrokenLineup,
    #[error(transparent)]
    Conditions(#[from] ConditionsError),
    #[error(
        "it has folder format {0}, and this sutda-host reads up to format {FOLDER_FORMAT}; upgrade \
         to open it"
    )]
    LaterFormat(u32),
    #[error(
        "its games were played with {then}, not {now}. Results would not be comparable: go back to \
         that, or use another --out folder"
    )]
    OtherConditions { then: String, now: String },
    #[error("it holds a tuning, whose confirming games are in its subfolder confirmation")]
    IsTuning,
    #[error("it was written by a later release of sutda-host; upgrade to open it")]
    LaterTuning,
    #[error("there is no game {number}: the run has {}", quantity::counted(*games, "game"))]
    NoSuchGame { number: u64, games: u64 },
    #[error("game {0} has not been played, or its line in {JOURNAL} is damaged")]
    NotPlayed(u64),
    #[error("game {number} was stopped{}: {void}", if void.cause.blames_the_seat() { format!(" for {by}") } else { String::new() })]
    VoidGame { number: u64, by: String, void: Void },
}

pub(super) fn at<Problem: Into<FolderProblem>>(path: &Path) -> impl Fn(Problem) -> FolderError {
    move |problem| FolderError { path: path.to_owned(), problem: Box::new(problem.into()) }
}

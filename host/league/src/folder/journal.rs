//! One line of JSON for each game, appended as it is counted, and one for each bot that used up
//! its budget. A game that was stored without its moves can have a later line that adds them.

use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use sutda_rules::GameResult;

use super::{Folder, FolderError, FolderProblem, JOURNAL, at};
use crate::Entrant;
use crate::tally::Ending;

#[derive(Serialize, Deserialize)]
pub(crate) struct Line<Text = String, End = Ending> {
    pub series: Text,
    pub game: u64,
    #[serde(flatten)]
    pub ending: End,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct OverBudget {
    pub over_budget: Entrant,
    pub complaint: String,
}

pub(crate) enum Entry {
    Game(Line),
    OverBudget(OverBudget),
}

impl Entry {
    fn parse(line: &[u8]) -> Option<Entry> {
        let game = serde_json::from_slice(line).map(Entry::Game);
        game.or_else(|_| serde_json::from_slice(line).map(Entry::OverBudget)).ok()
    }

    /// Whether it holds a bot to have been too slow.
    fn is_blame(&self) -> bool {
        !matches!(self, Entry::Game(Line { ending: Ending::Played(_), .. }))
    }
}

impl Line {
    pub fn fits(&self, seats: usize) -> bool {
        match &self.ending {
            Ending::Played(GameResult { scores, faults, .. }) => {
                scores.len() == seats && faults.iter().all(|(seat, _)| *seat < seats)
            }
            Ending::Void { .. } => true,
        }
    }
}

pub(super) fn open_to_append(path: &Path) -> Result<File, FolderProblem> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => return Err(FolderProblem::InUse),
        // Some network file systems have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => {}
    }
    // A killed run may have left half a line, which must not swallow the next one.
    let mut last = [b'\n'];
    if file.seek(SeekFrom::End(-1)).is_ok() {
        file.read_exact(&mut last)?;
    }
    if last != [b'\n'] {
        file.write_all(b"\n")?;
    }
    Ok(file)
}

impl Folder {
    /// A damaged line or a pardoned void is left out, so its game is played again.
    pub(crate) fn entries(
        &self,
    ) -> Result<impl Iterator<Item = Result<Entry, FolderError>> + use<>, FolderError> {
        let (path, mut pardons) = (self.path.join(JOURNAL), self.run().pardoned);
        let lines = BufReader::new(File::open(&path).map_err(at(&path))?).split(b'\n');
        Ok(lines.filter_map(move |line| match line.map(|line| Entry::parse(&line)) {
            Ok(Some(entry)) if pardons > 0 && entry.is_blame() => {
                pardons -= 1;
                None
            }
            other => other.map_err(at(&path)).transpose(),
        }))
    }

    /// Those that have not been pardoned.
    pub(super) fn count_blames(&self) -> Result<usize, FolderError> {
        self.entries()?.map(|entry| Ok(usize::from(entry?.is_blame()))).sum()
    }

    pub(crate) fn append_game(
        &self,
        series: &str,
        game: u64,
        ending: &Ending,
    ) -> Result<(), FolderError> {
        self.append(&Line { series, game, ending })
    }

    pub(crate) fn append(&self, entry: &impl Serialize) -> Result<(), FolderError> {
        let mut line = serde_json::to_vec(entry).map_err(at(&self.path))?;
        line.push(b'\n');
        (&self.journal).write_all(&line).map_err(at(&self.path))
    }
}

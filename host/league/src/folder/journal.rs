//! One line of JSON for each game, appended as it is counted, and one for each bot that used up
//! its budget. A game that was stored without its moves can have a later line that adds them.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use sutda_rules::GameResult;
use sutda_system::files::{self, Lock};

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
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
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

pub(super) fn open_to_read(path: &Path) -> Result<File, FolderProblem> {
    check_encoding(File::open(path)?)
}

/// No line of UTF-16 could be read, so every game would seem unplayed.
fn check_encoding(mut file: File) -> Result<File, FolderProblem> {
    let mut start = [0; 2];
    match file.read_exact(&mut start).map(|()| start) {
        Ok([0xff, 0xfe] | [0xfe, 0xff] | [b'{', 0] | [0, b'{']) => Err(FolderProblem::Utf16),
        _ => Ok(file),
    }
}

pub(super) fn open_to_append(path: &Path) -> Result<File, FolderProblem> {
    let mut file =
        check_encoding(File::options().read(true).append(true).create(true).open(path)?)?;
    if !files::try_lock(&file, Lock::Exclusive) {
        return Err(FolderProblem::InUse);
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

    /// The numbers, from 1, of the journal's lines that are damaged. A killed run can leave one.
    pub fn unreadable_lines(&self) -> Result<Vec<usize>, FolderError> {
        let path = self.path.join(JOURNAL);
        let lines = BufReader::new(File::open(&path).map_err(at(&path))?).split(b'\n');
        let mut unreadable = Vec::new();
        for (number, line) in (1..).zip(lines) {
            let line = line.map_err(at(&path))?;
            if !line.trim_ascii().is_empty() && Entry::parse(&line).is_none() {
                unreadable.push(number);
            }
        }
        Ok(unreadable)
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

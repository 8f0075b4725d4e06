//! One line of JSON for each game, appended as it is counted.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Folder, FolderError, JOURNAL, at};
use crate::tally::Ending;

#[derive(Serialize, Deserialize)]
pub(crate) struct Line<Text = String, End = Ending> {
    pub series: Text,
    pub game: u64,
    #[serde(flatten)]
    pub ending: End,
}

impl Line {
    pub fn fits(&self, seats: usize) -> bool {
        match &self.ending {
            Ending::Played { scores, faults } => {
                scores.len() == seats && faults.iter().all(|(seat, _)| *seat < seats)
            }
            Ending::Void { .. } => true,
        }
    }
}

pub(super) fn open_to_append(path: &Path) -> io::Result<File> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => return Err(io::Error::other("another run is using it")),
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
    /// A damaged line is left out, so its game is played again.
    pub(crate) fn lines(
        &self,
    ) -> Result<impl Iterator<Item = Result<Line, FolderError>> + use<>, FolderError> {
        let path = self.path.join(JOURNAL);
        let lines = BufReader::new(File::open(&path).map_err(at(&path))?).split(b'\n');
        Ok(lines.filter_map(move |line| match line {
            Ok(line) => serde_json::from_slice(&line).ok().map(Ok),
            Err(error) => Some(Err(at(&path)(error))),
        }))
    }

    pub(crate) fn append(
        &self,
        series: &str,
        game: u64,
        ending: &Ending,
    ) -> Result<(), FolderError> {
        let mut line =
            serde_json::to_vec(&Line { series, game, ending }).map_err(at(&self.path))?;
        line.push(b'\n');
        (&self.journal).write_all(&line).map_err(at(&self.path))
    }
}

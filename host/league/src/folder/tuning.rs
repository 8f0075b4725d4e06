//! The `--out` folder of a tuning: what it set out to do, and the outcome of each game so far.
//!
//! A search follows from its seed and those outcomes, so it resumes by starting again and finding its
//! games here.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sutda_rules::EngineName;

use super::error::{FolderProblem, at};
use super::manifest::as_flags;
use super::{FolderError, MANIFEST, journal, write_whole};
use crate::Entrant;
use crate::tuning::{Merit, Task, Trial};

const FORMAT: u32 = 1;
pub(super) const TASK: &str = "tuning.json";
const TRIALS: &str = "trials.jsonl";
const PLOT: &str = "tuning.html";
const CONFIRMATION: &str = "confirmation";

/// A folder that holds a tuning.
pub struct TuningFolder {
    path: PathBuf,
    /// Locked.
    journal: File,
    /// By the key of their trials.
    known: HashMap<String, Vec<Merit>>,
}

#[derive(Serialize, Deserialize)]
struct TaskFile {
    format: u32,
    #[serde(flatten)]
    task: Task,
}

#[derive(Serialize, Deserialize)]
struct Line {
    trials: String,
    merits: Vec<Merit>,
}

impl TuningFolder {
    /// The engine of the tuning in a folder, if it holds one that can be read.
    pub fn engine_of(path: &Path) -> Option<EngineName> {
        Some(read_task(path).ok()??.conditions.engine)
    }

    /// Starts or resumes a tuning. A resumed one whose seed `is_drawn` gets the folder's seed.
    ///
    /// # Errors
    /// If the folder holds another tuning, or cannot be written.
    pub fn begin(
        path: &Path,
        task: &mut Task,
        is_drawn: bool,
    ) -> Result<TuningFolder, FolderError> {
        if path.is_file() {
            return Err(at(path)(FolderProblem::NotAFolder));
        }
        let is_used = |name: &&str| path.join(name).metadata().is_ok_and(|file| file.len() > 0);
        if let Some(name) =
            [TRIALS, PLOT, MANIFEST].into_iter().find(is_used).filter(|_| !is_used(&TASK))
        {
            return Err(at(path)(FolderProblem::OthersFile(name, TASK)));
        }
        fs::create_dir_all(path).map_err(at(path))?;
        let journal = journal::open_to_append(&path.join(TRIALS)).map_err(at(path))?;
        match read_task(path)? {
            Some(earlier) => {
                if is_drawn {
                    task.seed = earlier.seed.clone();
                }
                let mut both = described(&earlier).into_iter().zip(described(task));
                if let Some((then, now)) = both.find(|(then, now)| then != now) {
                    return Err(at(path)(FolderProblem::OtherConditions { then, now }));
                }
            }
            None => {
                let file = TaskFile { format: FORMAT, task: task.clone() };
                write_whole(path, TASK, &serde_json::to_vec_pretty(&file).map_err(at(path))?)?;
            }
        }
        let known = read_lines(&path.join(TRIALS)).map_err(at(path))?;
        Ok(TuningFolder { path: path.to_owned(), journal, known })
    }

    /// What an earlier run found for exactly these trials.
    pub fn recall(&mut self, trials: &[Trial]) -> Option<Vec<Merit>> {
        self.known.remove(&key(trials)).filter(|merits| merits.len() == trials.len())
    }

    /// Stores what these trials gave.
    pub fn keep(&self, trials: &[Trial], merits: &[Merit]) -> Result<(), FolderError> {
        let line = Line { trials: key(trials), merits: merits.to_vec() };
        let line = serde_json::to_string(&line).map_err(at(&self.path))? + "\n";
        (&self.journal).write_all(line.as_bytes()).map_err(at(&self.path))
    }

    /// Where the confirming match is kept, as a run of its own.
    pub fn confirmation(&self) -> PathBuf {
        self.path.join(CONFIRMATION)
    }

    /// Writes the page with the plots, and returns its path.
    pub fn publish(&self, html: &str) -> Result<PathBuf, FolderError> {
        write_whole(&self.path, PLOT, html.as_bytes()).map(|()| self.path.join(PLOT))
    }
}

fn read_task(folder: &Path) -> Result<Option<Task>, FolderError> {
    let path = folder.join(TASK);
    let json = match fs::read_to_string(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        other => other.map_err(at(&path))?,
    };
    let json: serde_json::Value =
        serde_json::from_str(json.trim_start_matches('\u{feff}')).map_err(at(&path))?;
    if json["format"].as_u64() > Some(FORMAT.into()) {
        return Err(at(folder)(FolderProblem::LaterTuning));
    }
    Ok(Some(TaskFile::deserialize(json).map_err(at(&path))?.task))
}

/// A damaged line is left out, so its games are played again.
fn read_lines(path: &Path) -> io::Result<HashMap<String, Vec<Merit>>> {
    let mut known = HashMap::new();
    for line in BufReader::new(File::open(path)?).split(b'\n') {
        if let Ok(Line { trials, merits }) = serde_json::from_slice(&line?) {
            known.insert(trials, merits);
        }
    }
    Ok(known)
}

fn key(trials: &[Trial]) -> String {
    let json = serde_json::to_vec(trials).expect("names and numbers make JSON");
    hex::encode(&Sha256::digest(json)[..8])
}

/// All that decides the games, in a form that names a difference.
fn described(task: &Task) -> Vec<String> {
    let bot = |Entrant { name, sha256, params }: &Entrant| {
        let name = name.split_once('@').filter(|_| !params.is_empty()).map_or(&**name, |it| it.0);
        format!("{} (sha256 {sha256:.8})", params.after(name))
    };
    let list = |items: Vec<String>| items.join(" ");
    let mut parts = vec![
        bot(&task.bot),
        format!("--against {}", list(task.opponents.iter().map(bot).collect())),
        list(task.ranges.iter().map(|range| format!("--param {range}")).collect()),
        format!("--games {}", task.games),
        format!("the engine {}", task.conditions.engine),
    ];
    parts.extend(as_flags(&task.conditions, &task.seed));
    parts
}

//! An `--out` folder: a run's terms, its bots, every result so far, and the final reports.

mod journal;
mod report;
mod standings;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sutda_rules::{quantity, text};

pub use standings::standings_csv;

use crate::tally::Ending;
use crate::{Conditions, Fixture, Plan, Results, Summary};

/// The version of the folder's layout that this release writes, and the latest that it reads.
const FOLDER_FORMAT: u32 = 1;
const MANIFEST: &str = "run.json";
const JOURNAL: &str = "games.jsonl";
const BOTS: &str = "bots";
const REPORTS: [&str; 3] = ["summary.json", "standings.csv", "report.html"];

/// Why a folder cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {why}", path.display())]
pub struct FolderError {
    path: PathBuf,
    why: String,
}

fn at<E: ToString>(path: &Path) -> impl Fn(E) -> FolderError {
    move |why| FolderError { path: path.to_owned(), why: why.to_string() }
}

/// What the latest run in a folder set out to play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// What the games are played under.
    pub conditions: Conditions,
    /// Which games.
    pub plan: Plan,
    /// Each entrant's file name, which gives its language.
    pub files: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    content: T,
}

/// A folder that holds a run.
pub struct Folder {
    path: PathBuf,
    /// Locked, if this process writes to it.
    journal: File,
    manifest: Manifest,
}

impl Folder {
    /// The manifest of the run in `path`, or `None` if there is no run yet.
    pub fn peek(path: &Path) -> Result<Option<Manifest>, FolderError> {
        let file = path.join(MANIFEST);
        let json = match fs::read_to_string(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(_) if path.is_file() => return Err(at(path)("it is a file, not a folder")),
            other => other.map_err(at(&file))?,
        };
        let json = json.trim_start_matches('\u{feff}');
        let damaged = |error| at(&file)(format!("it is damaged or not ours: {error}"));
        let Versioned::<serde_json::Value> { format, content } =
            serde_json::from_str(json).map_err(damaged)?;
        if format > FOLDER_FORMAT {
            return Err(at(path)(format!(
                "it has folder format {format}, and this sutda-host reads up to format \
                 {FOLDER_FORMAT}; upgrade to open it"
            )));
        }
        let manifest: Manifest = serde_json::from_value(content).map_err(damaged)?;
        let is_hash = |hash: &str| hash.bytes().all(|byte| byte.is_ascii_hexdigit());
        let entrants = &manifest.plan.entrants;
        if manifest.files.len() != entrants.len() || !entrants.iter().all(|e| is_hash(&e.sha256)) {
            return Err(at(&file)("it is damaged: its list of bots is not whole"));
        }
        Ok(Some(manifest))
    }

    /// Opens a folder to look at its games.
    pub fn open(path: &Path) -> Result<Folder, FolderError> {
        let why = format!("it has no {MANIFEST}, so it is not the --out folder of a run");
        let manifest = Folder::peek(path)?.ok_or_else(|| at(path)(why))?;
        let journal = File::open(path.join(JOURNAL)).map_err(at(&path.join(JOURNAL)))?;
        Ok(Folder { path: path.to_owned(), journal, manifest })
    }

    /// Starts or resumes a run, and keeps a copy of each entrant's file.
    pub fn begin(path: &Path, manifest: Manifest, bots: &[&[u8]]) -> Result<Folder, FolderError> {
        match Folder::peek(path)? {
            Some(earlier) => {
                if let Some(change) = manifest.change_from(&earlier) {
                    return Err(at(path)(format!(
                        "its games were played with {change}. Results would not be comparable: \
                         go back to that, or use another --out folder"
                    )));
                }
            }
            None => {
                let is_used =
                    |name: &&&str| path.join(name).metadata().is_ok_and(|file| file.len() > 0);
                if let Some(name) = REPORTS.iter().chain([&JOURNAL]).find(is_used) {
                    let why =
                        format!("it has a {name} but no {MANIFEST}; use another --out folder");
                    return Err(at(path)(why));
                }
            }
        }
        fs::create_dir_all(path.join(BOTS)).map_err(at(path))?;
        let journal = journal::open_to_append(&path.join(JOURNAL)).map_err(at(path))?;
        let folder = Folder { path: path.to_owned(), journal, manifest };
        for (entrant, bytes) in folder.manifest.plan.entrants.iter().zip(bots) {
            folder.write(&format!("{BOTS}/{}", entrant.sha256), bytes)?;
        }
        let versioned = Versioned { format: FOLDER_FORMAT, content: &folder.manifest };
        folder.write(
            MANIFEST,
            serde_json::to_string_pretty(&versioned).map_err(at(path))?.as_bytes(),
        )?;
        Ok(folder)
    }

    /// What the latest run set out to play.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The kept copy of an entrant's file.
    pub fn bot(&self, entrant: usize) -> Result<Vec<u8>, FolderError> {
        let path = self.path.join(BOTS).join(&self.manifest.plan.entrants[entrant].sha256);
        fs::read(&path).map_err(at(&path))
    }

    /// Game `number`, counting from 1, and the scores that it had.
    pub fn game(&self, number: u64) -> Result<(Fixture, Vec<i64>), FolderError> {
        let plan = &self.manifest.plan;
        let all_series = plan.series(&Results::new(plan, Some(self))?.withdrawn());
        let mut before = 0;
        for series in &all_series {
            if let Some(game) = number.checked_sub(before + 1).filter(|&game| game < series.games) {
                let mut lines = self.lines()?.map_while(Result::ok);
                let line = lines.find(|line| line.series == series.key && line.game == game);
                return match line.map(|line| line.ending) {
                    Some(Ending::Played { scores, .. }) => Ok((series.fixture(plan, game), scores)),
                    Some(Ending::Void { void, by }) => {
                        Err(format!("game {number} was stopped for {}: {void}", by.name))
                    }
                    None => Err(format!("game {number} has not been played")),
                }
                .map_err(at(&self.path));
            }
            before += series.games;
        }
        Err(at(&self.path)(format!(
            "there is no game {number}: the run has {}",
            quantity::counted(before, "game")
        )))
    }

    /// Writes the summary, the standings and the HTML report.
    pub fn publish(&self, summary: &Summary) -> Result<(), FolderError> {
        self.journal.sync_data().map_err(at(&self.path))?;
        let json = text::json(summary).map_err(at(&self.path))? + "\n";
        let contents = [json, standings_csv(summary), report::html(summary)];
        REPORTS.iter().zip(contents).try_for_each(|(name, text)| self.write(name, text.as_bytes()))
    }

    /// Whole or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), FolderError> {
        let (path, draft) = (self.path.join(name), self.path.join(".draft"));
        let write = || {
            File::create(&draft)?.write_all(bytes)?;
            fs::rename(&draft, &path)
        };
        write().map_err(at(&path))
    }
}

impl Manifest {
    /// The first difference that would mix unlike games, as `money=100, not money=50`.
    fn change_from(&self, earlier: &Manifest) -> Option<String> {
        let terms = |manifest: &Manifest| {
            let Conditions { game, engine, settings, limits } = &manifest.conditions;
            let mut terms =
                vec![format!("--game {game}"), format!("--seed {}", manifest.plan.seed)];
            terms.extend(settings.iter().map(|(name, value)| format!("{name}={value}")));
            terms.extend([
                format!("--fuel {}", limits.fuel),
                format!("--bank {}", limits.bank),
                format!("--startup-fuel {}", limits.startup),
                format!("--memory {}", limits.memory),
                format!("--seats {}", manifest.plan.seats),
                format!("the engine {engine}"),
            ]);
            terms
        };
        let mut both = terms(earlier).into_iter().zip(terms(self));
        both.find(|(then, now)| then != now).map(|(then, now)| format!("{then}, not {now}"))
    }
}

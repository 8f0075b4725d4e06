//! An `--out` folder: a run's conditions, its bots, every result so far, and the final reports.

mod error;
mod journal;
mod lookup;
mod manifest;
mod report;
mod standings;
mod tuning;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use sutda_rules::plugin::Plugin;
use sutda_rules::{EngineName, text};

pub use error::FolderError;
pub(crate) use journal::{Entry, OverBudget};
pub use lookup::FolderGame;
pub use manifest::{Manifest, TimeLimits};
pub use report::standings_html;
pub use standings::standings_csv;
pub use tuning::TuningFolder;

use self::error::{FolderProblem, at};
use self::manifest::{Lineup, RunFile};
use crate::numbering::Numbering;
use crate::{Results, Summary};

/// The version of the folder's layout that this release writes, and the latest that it reads.
const FOLDER_FORMAT: u32 = 3;
const MANIFEST: &str = "run.json";
const JOURNAL: &str = "games.jsonl";
const BOTS: &str = "bots";
const GAME: &str = "game";
const REPORTS: [&str; 3] = ["summary.json", "standings.csv", "report.html"];

/// A folder that holds a run.
pub struct Folder {
    path: PathBuf,
    /// Locked, if this process writes to it.
    journal: File,
    run: Mutex<RunFile>,
    newcomers: Vec<String>,
}

impl Folder {
    /// Whether a run or a tuning has begun in this folder.
    pub fn is_at(path: &Path) -> bool {
        [MANIFEST, tuning::TASK].iter().any(|name| path.join(name).is_file())
    }

    /// Opens a folder to look at its games.
    pub fn open(path: &Path) -> Result<Folder, FolderError> {
        let run = RunFile::read(path)?.ok_or_else(|| at(path)(FolderProblem::NoRun))?;
        let journal =
            journal::open_to_read(&path.join(JOURNAL)).map_err(at(&path.join(JOURNAL)))?;
        Folder::holding(path, journal, run)
    }

    /// Like [`Folder::open`], for [`Folder::add_moves`]. It fails while a run is using the folder.
    pub fn open_to_add_moves(path: &Path) -> Result<Folder, FolderError> {
        let folder = Folder::open(path)?;
        Ok(Folder {
            journal: journal::open_to_append(&path.join(JOURNAL)).map_err(at(path))?,
            ..folder
        })
    }

    /// The engine of the run in a folder, if it holds one that can be read.
    pub fn engine_of(path: &Path) -> Option<EngineName> {
        Some(RunFile::read(path).ok()??.manifest.conditions.engine)
    }

    /// Starts or resumes a run, and keeps a copy of each entrant's file. A resumed run's seeds are
    /// the folder's, so play the plan of [`Folder::manifest`].
    pub fn begin(path: &Path, wanted: Manifest, bots: &[&[u8]]) -> Result<Folder, FolderError> {
        if RunFile::read(path)?.is_none() {
            let is_used =
                |name: &&&str| path.join(name).metadata().is_ok_and(|file| file.len() > 0);
            if let Some(name) = REPORTS.iter().chain([&JOURNAL]).find(is_used) {
                return Err(at(path)(FolderProblem::OthersFile(name, MANIFEST)));
            }
        }
        fs::create_dir_all(path.join(BOTS)).map_err(at(path))?;
        let journal = journal::open_to_append(&path.join(JOURNAL)).map_err(at(path))?;
        // Read again, now that no other run can change it.
        let folder = match RunFile::read(path)? {
            Some(earlier) => Folder::holding(path, journal, earlier)?.resumed_as(wanted)?,
            None => {
                let (format, lineups) = (FOLDER_FORMAT, Vec::new());
                let run = RunFile { format, manifest: wanted, lineups, pardoned: 0 };
                Folder::holding(path, journal, run)?
            }
        };
        for (entrant, bytes) in folder.manifest().plan.entrants.iter().zip(bots) {
            folder.write(&format!("{BOTS}/{}", entrant.sha256), bytes)?;
        }
        folder.save(&folder.run())?;
        Ok(folder)
    }

    fn holding(path: &Path, journal: File, run: RunFile) -> Result<Folder, FolderError> {
        let (format, Manifest { plan, files, .. }) = (run.format, run.manifest.clone());
        let folder =
            Folder { path: path.to_owned(), journal, run: run.into(), newcomers: Vec::new() };
        // Format 1 numbered the games of its latest plan alone, without those of withdrawn bots.
        if format == 1 {
            let withdrawn = Results::new(&plan, Some(&folder))?.withdrawn();
            folder.run().lineups = vec![Lineup { plan, files, withdrawn }];
        }
        Ok(folder)
    }

    fn resumed_as(mut self, wanted: Manifest) -> Result<Folder, FolderError> {
        let (manifest, newcomers) = self.run().resumed_as(wanted).map_err(at(&self.path))?;
        self.newcomers = newcomers;
        let is_lenient = manifest.times.has_longer_than(self.run().manifest.times);
        let pardons = if is_lenient { self.count_blames()? } else { 0 };
        let mut run = self.run();
        run.format = FOLDER_FORMAT;
        run.manifest = manifest;
        run.pardoned += pardons;
        drop(run);
        Ok(self)
    }

    /// Keeps a copy of the run's plug-in game, so that its games open without the game's own folder.
    pub fn keep_game(&self, plugin: &Plugin) -> Result<(), FolderError> {
        fs::create_dir_all(self.path.join(GAME)).map_err(at(&self.path))?;
        self.write(&format!("{GAME}/{}", plugin.sha256), &plugin.package)
    }

    /// Where that copy is. `None` for a game of the release.
    pub fn game_file(&self) -> Option<PathBuf> {
        Some(self.path.join(GAME).join(self.run().manifest.conditions.game_sha256.as_ref()?))
    }

    /// What the latest run set out to play.
    pub fn manifest(&self) -> Manifest {
        self.run().manifest.clone()
    }

    /// The names of the bots that were changed or added when this run was resumed.
    pub fn newcomers(&self) -> &[String] {
        &self.newcomers
    }

    /// The numbers that have been given out so far.
    pub(crate) fn numbering(&self) -> Numbering {
        let mut numbering = Numbering::default();
        for Lineup { plan, withdrawn, .. } in &self.run().lineups {
            plan.series(withdrawn).iter().for_each(|series| _ = numbering.add(series));
        }
        numbering
    }

    /// Notes that the next numbers go to the games of the latest plan without `withdrawn`.
    pub(crate) fn add_lineup(&self, withdrawn: Vec<usize>) -> Result<(), FolderError> {
        let mut run = self.run();
        let Manifest { plan, files, .. } = run.manifest.clone();
        run.lineups.push(Lineup { plan, files, withdrawn });
        self.save(&run)
    }

    /// Writes the summary, the standings and the HTML report.
    pub fn publish(&self, summary: &Summary) -> Result<(), FolderError> {
        self.journal.sync_data().map_err(at(&self.path))?;
        let json = text::json(summary).map_err(at(&self.path))? + "\n";
        let contents = [json, standings_csv(summary), standings_html(summary)];
        REPORTS.iter().zip(contents).try_for_each(|(name, text)| self.write(name, text.as_bytes()))
    }

    fn run(&self) -> MutexGuard<'_, RunFile> {
        self.run.lock().expect("no thread panics")
    }

    /// It is on disk before any game that depends on its seeds and numbers.
    fn save(&self, run: &RunFile) -> Result<(), FolderError> {
        self.write(MANIFEST, &serde_json::to_vec_pretty(run).map_err(at(&self.path))?)?;
        let path = self.path.join(MANIFEST);
        sutda_system::files::sync(&path).map_err(at(&path))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), FolderError> {
        write_whole(&self.path, name, bytes)
    }
}

/// Whole or not at all.
fn write_whole(folder: &Path, name: &str, bytes: &[u8]) -> Result<(), FolderError> {
    let (path, draft) = (folder.join(name), folder.join(".draft"));
    let write = || {
        File::create(&draft)?.write_all(bytes)?;
        sutda_system::files::rename(&draft, &path)
    };
    write().inspect_err(|_| _ = fs::remove_file(&draft)).map_err(at(&path))
}

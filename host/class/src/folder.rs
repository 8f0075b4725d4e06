//! The `--out` folder of a grading: its latest result, the earlier ones, and the builds.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sutda_rules::text;
use sutda_system::files::{self, Lock, Readers};
use sutda_toolchains::Built;
use walkdir::WalkDir;

use crate::error::{ClassError, at};
use crate::{Aliases, Grades};

const STATE: &str = "grading.json";
const LOCK: &str = ".lock";
const DRAFT: &str = ".draft";
const GRADES: &str = "grades.json";
const HISTORY: &str = "history";
const BUILDS: &str = "builds";
const CLASS_RUN: &str = "run";
const BASELINE_RUNS: &str = "baselines";
/// What makes up one result. `grades.json` is the last to be moved, and so marks a whole one.
const RESULT: [&str; 6] =
    ["public", "feedback", "grades.csv", "similar.csv", "unmatched.csv", GRADES];
const MAX_FILE_NAME_BYTES: usize = 150;
/// Windows takes these for devices, with any extension and any digit after the last two.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// A folder that this process alone is grading into.
pub struct GradingFolder {
    path: PathBuf,
    state: State,
    _lock: File,
}

#[derive(Serialize, Deserialize)]
struct State {
    format: u32,
    aliases: Aliases,
}

/// A result that is being written, and replaces nothing until it is whole.
pub struct Draft<'a> {
    folder: &'a GradingFolder,
    path: PathBuf,
}

impl GradingFolder {
    /// Whether a grading has begun there.
    pub fn is_at(path: &Path) -> bool {
        path.join(STATE).is_file() && path.join(LOCK).is_file()
    }

    /// # Errors
    /// If it is in use, a later release wrote it, or it has somebody's files where ours would go.
    pub fn open(path: &Path) -> Result<GradingFolder, ClassError> {
        let ours = RESULT.iter().chain(&[HISTORY, BUILDS, CLASS_RUN, BASELINE_RUNS, "run.json"]);
        if !path.join(STATE).exists()
            && let Some(name) = ours.into_iter().find(|name| path.join(name).exists())
        {
            let problem = format!("it has a {name} that is no grading's; choose another --out");
            return Err(at(path)(problem));
        }
        fs::create_dir_all(path).map_err(at(path))?;
        let lock = File::create(path.join(LOCK)).map_err(at(path))?;
        if !files::try_lock(&lock, Lock::Exclusive) {
            return Err(at(path)("another grading is using it"));
        }
        let fresh = State { format: Grades::FORMAT, aliases: Aliases::default() };
        let state = read_json(&path.join(STATE))?.unwrap_or(fresh);
        let folder = GradingFolder { path: path.to_owned(), state, _lock: lock };
        folder.save()?;
        Ok(folder)
    }

    /// Gives each of `names` an alias if they are `wanted`, or were the last time that anyone said.
    pub fn aliases<'a>(
        &mut self,
        wanted: Option<bool>,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Result<Aliases, ClassError> {
        let aliases = &mut self.state.aliases;
        aliases.are_used = wanted.unwrap_or(aliases.are_used);
        aliases.draw(names);
        self.save()?;
        Ok(self.state.aliases.clone())
    }

    /// Where a grading at `path` keeps the class's own games.
    pub fn class_run(path: &Path) -> PathBuf {
        path.join(CLASS_RUN)
    }

    /// Where it keeps the games against a baseline, given that one's name from [`file_names`].
    pub fn baseline_run(path: &Path, file_name: &str) -> PathBuf {
        path.join(BASELINE_RUNS).join(file_name)
    }

    /// The build that the source with this fingerprint first got. Another toolchain would make another
    /// bot of it, whose games would all be played again.
    pub fn kept_build(&self, fingerprint: &str) -> Option<Built> {
        let path = self.path.join(BUILDS).join(fingerprint);
        let component = Ok(fs::read(path.with_extension("wasm")).ok()?);
        let messages = fs::read_to_string(path.with_extension("txt")).unwrap_or_default();
        Some(Built { messages, component })
    }

    /// Keeps a build for [`GradingFolder::kept_build`], if it made a component.
    pub fn keep_build(&self, fingerprint: &str, built: &Built) -> Result<(), ClassError> {
        let Ok(component) = &built.component else { return Ok(()) };
        let path = self.path.join(BUILDS).join(fingerprint);
        write_whole(&path.with_extension("txt"), built.messages.as_bytes())?;
        write_whole(&path.with_extension("wasm"), component)
    }

    /// The latest result, if there is one.
    pub fn earlier(&self) -> Result<Option<Grades>, ClassError> {
        match read_json(&self.path.join(GRADES))? {
            None => read_json(&self.kept(self.kept_results()).join(GRADES)),
            found => Ok(found),
        }
    }

    /// Starts a new result.
    pub fn draft(&self) -> Result<Draft<'_>, ClassError> {
        let path = self.path.join(DRAFT);
        if path.exists() {
            fs::remove_dir_all(&path).map_err(at(&path))?;
        }
        for folder in &RESULT[..2] {
            fs::create_dir_all(path.join(folder)).map_err(at(&path))?;
        }
        Ok(Draft { folder: self, path })
    }

    fn kept(&self, number: u32) -> PathBuf {
        self.path.join(HISTORY).join(number.to_string())
    }

    fn kept_results(&self) -> u32 {
        let entries = fs::read_dir(self.path.join(HISTORY)).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).max().unwrap_or(0)
    }

    fn save(&self) -> Result<(), ClassError> {
        let json = serde_json::to_vec_pretty(&self.state).map_err(at(&self.path))?;
        write_whole(&self.path.join(STATE), &json)
    }
}

impl Draft<'_> {
    /// `name` is a path within the result.
    pub fn write(&self, name: &str, text: &str) -> Result<(), ClassError> {
        let path = self.path.join(name);
        fs::write(&path, text).map_err(at(&path))
    }

    /// Adds the grades and makes it the latest result. If the one before differs, even by a teacher's
    /// edits, that is kept with the text `changes`, and its new place is returned.
    pub fn finish(self, grades: &Grades, changes: &str) -> Result<Option<PathBuf>, ClassError> {
        let top = &self.folder.path;
        self.write("grades.csv", &grades.to_csv())?;
        self.write("similar.csv", &grades.similar_csv())?;
        self.write("unmatched.csv", &grades.unmatched_csv())?;
        self.write(GRADES, &(text::json(grades).map_err(at(top))? + "\n"))?;
        let mut kept = None;
        if !RESULT.iter().all(|name| has_all_of(&top.join(name), &self.path.join(name))) {
            if RESULT.iter().any(|name| top.join(name).exists()) {
                let place = kept.insert(self.folder.kept(self.folder.kept_results() + 1));
                let note = place.join("changes.txt");
                write_whole(&note, changes.as_bytes())?;
                move_result(top, place).inspect_err(|_| {
                    let _ = fs::remove_file(&note).and_then(|()| fs::remove_dir(&place));
                })?;
            }
            move_result(&self.path, top)?;
        }
        fs::remove_dir_all(&self.path).map_err(at(&self.path))?;
        Ok(kept)
    }
}

/// A different name for each, without an extension, that any system takes for a plain file's.
pub fn file_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let file_name = |name: &str| {
        let plain = name.replace(|it: char| !it.is_alphanumeric() && !" -_.,()'".contains(it), "_");
        let plain = text::cut(&plain, MAX_FILE_NAME_BYTES).trim_matches([' ', '.', '-']);
        let start = plain.split('.').next().unwrap_or(plain).to_lowercase();
        let is_device = DEVICES.contains(&start.trim_end_matches(|it: char| it.is_ascii_digit()));
        let plain = if plain.is_empty() || is_device { format!("_{plain}") } else { plain.into() };
        let numbered = (2..).map(|number| format!("{plain} ({number})"));
        let mut choices = [plain.clone()].into_iter().chain(numbered);
        choices.find(|it| taken.insert(it.to_lowercase())).expect("numbers do not run out")
    };
    names.into_iter().map(file_name).collect()
}

/// All of it or none, since Windows cannot move a file that a spreadsheet has open.
fn move_result(from: &Path, to: &Path) -> Result<(), ClassError> {
    let present: Vec<_> = RESULT.iter().filter(|name| from.join(name).exists()).collect();
    for (moved, name) in present.iter().enumerate() {
        if let Err(error) = files::rename(&from.join(name), &to.join(name)) {
            for name in &present[..moved] {
                fs::rename(to.join(name), from.join(name)).map_err(at(&to.join(name)))?;
            }
            return Err(at(&from.join(name))(error));
        }
    }
    Ok(())
}

/// Whether `existing` has each file of `wanted`, with the same bytes.
fn has_all_of(existing: &Path, wanted: &Path) -> bool {
    WalkDir::new(wanted).into_iter().flatten().all(|entry| {
        let twin = match entry.path().strip_prefix(wanted) {
            Ok(within) if entry.depth() > 0 => existing.join(within),
            _ => existing.to_owned(),
        };
        if entry.file_type().is_dir() {
            twin.is_dir()
        } else {
            fs::read(twin).ok() == fs::read(entry.path()).ok()
        }
    })
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, ClassError> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let json = match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        other => other.map_err(at(path))?,
    };
    let json = json.trim_start_matches('\u{feff}');
    let damaged = |error| at(path)(format!("it is damaged ({error}); restore it, or move it away"));
    match serde_json::from_str(json).map_err(damaged)? {
        Header { format } if format > Grades::FORMAT => {
            Err(at(path)(format!("it has format {format}; upgrade sutda-host to open it")))
        }
        _ => serde_json::from_str(json).map(Some).map_err(damaged),
    }
}

fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), ClassError> {
    files::replace(path, bytes, Readers::Owner).map_err(at(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_that_cannot_be_moved_stays_whole() {
        let [from, to] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        RESULT.iter().for_each(|name| fs::write(from.path().join(name), "").unwrap());
        fs::create_dir_all(to.path().join("grades.csv/in the way")).unwrap();
        let error = move_result(from.path(), to.path()).unwrap_err();
        assert!(error.to_string().contains("grades.csv"));
        assert!(RESULT.iter().all(|name| from.path().join(name).is_file()));
    }
}

//! A bot's files on a disk.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sutda_rules::GameInfo;

use crate::file_names::composed;
use crate::gather::{Data, gather};
use crate::litter::is_litter;
use crate::main_file::project_in;
use crate::tree::{Entry, Tree, folder_of, join, name_of};
use crate::{BUNDLE, MAX_PROJECT_BYTES, Problem, Project, Roles, Syntax};

/// Files that were copied or checked out together may differ in age by this much.
const COPYING_TIME: Duration = Duration::from_secs(2);

/// A folder that nothing may lead out of, not even a link.
pub struct Folder {
    /// Without links.
    root: PathBuf,
    /// A Python package is imported by its name, so its paths start with that.
    package: Option<String>,
    /// By folder. Each is listed once, so a script of many imports costs no more calls to the system.
    listings: RefCell<HashMap<String, HashMap<String, PathBuf>>>,
}

impl Folder {
    /// # Errors
    /// If there is no such folder.
    pub fn open(path: &Path) -> Result<Folder, Problem> {
        let root = path.canonicalize().map_err(|error| unreadable("it", &error))?;
        let name = root.file_name().map(|name| composed(&name.to_string_lossy()));
        let package = name.filter(|_| root.join("__init__.py").is_file());
        Ok(Folder { root, package, listings: RefCell::default() })
    }

    /// The one bot in it. If that reads files, it gets all of them.
    ///
    /// # Errors
    /// If it holds none or several, or passes a limit.
    pub fn project(&self, game: &GameInfo) -> Result<Project, Problem> {
        let mut project = project_in(self, game)?;
        let main = &project.main;
        let stale = |source| format!("{main} plays, but {source} has changed since it was made");
        project.notes.extend(self.newer_source_of(main).map(stale));
        Ok(project)
    }

    /// For what a bundler or tsc wrote.
    fn newer_source_of(&self, made: &str) -> Option<String> {
        let changed = |path: &str| self.locate(path)?.metadata().ok()?.modified().ok();
        let since = changed(made)? + COPYING_TIME;
        let sources = match name_of(made) {
            BUNDLE => self.files_under(folder_of(made)).ok()?,
            _ => vec![format!("{}.ts", made.strip_suffix(".js")?)],
        };
        let mut scripts =
            sources.into_iter().filter(|it| Syntax::of(it) == Some(Syntax::JavaScript));
        scripts.find(|script| changed(script) > Some(since))
    }

    /// The bot whose main file is at this path within it, with only the files that it names.
    ///
    /// # Errors
    /// If one of those cannot be read, or they pass a limit.
    pub fn project_of(&self, main: &Path) -> Result<Project, Problem> {
        gather(self, &self.name_of(main), Data::Named)
    }

    /// As [`Folder::project_of`], for the only bot of the folder, which may read all of it.
    ///
    /// # Errors
    /// As there.
    pub fn whole_project_of(&self, main: &Path) -> Result<Project, Problem> {
        gather(self, &self.name_of(main), Data::All)
    }

    /// What its scripts are, by the names that [`Folder::name_of`] gives.
    ///
    /// # Errors
    /// If they pass the limits of a project.
    pub fn roles(&self, game: &GameInfo) -> Result<Roles, Problem> {
        Roles::for_any_game(self, &self.files_under("")?, game)
    }

    /// What a project calls the file at this path within the folder.
    pub fn name_of(&self, path: &Path) -> String {
        let parts = path.iter().map(|part| composed(&part.to_string_lossy()));
        self.package.clone().into_iter().chain(parts).collect::<Vec<_>>().join("/")
    }

    /// Where the file of that name is, within the folder.
    pub fn path_of(&self, name: &str) -> Option<PathBuf> {
        Some(self.locate(name)?.strip_prefix(&self.root).ok()?.to_owned())
    }

    fn locate(&self, path: &str) -> Option<PathBuf> {
        if let Some(listing) =
            self.listings.borrow().get(folder_of(path)).filter(|_| !path.is_empty())
        {
            return listing.get(name_of(path)).cloned();
        }
        let mut found = self.root.clone();
        let ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
        for part in ends.map(|end| &path[..end]).filter(|part| !part.is_empty()) {
            found =
                self.with_listing(folder_of(part), &found, |it| it.get(name_of(part)).cloned())?;
        }
        Some(found)
    }

    fn with_listing<T>(
        &self,
        folder: &str,
        on_disk: &Path,
        look: impl FnOnce(&HashMap<String, PathBuf>) -> T,
    ) -> T {
        let mut listings = self.listings.borrow_mut();
        look(listings.entry(folder.to_owned()).or_insert_with(|| match &self.package {
            Some(package) if folder.is_empty() => [(package.clone(), self.root.clone())].into(),
            _ => list(on_disk),
        }))
    }

    fn real_path_within(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok().filter(|real| real.starts_with(&self.root))
    }
}

fn list(folder: &Path) -> HashMap<String, PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| (composed(&entry.file_name().to_string_lossy()), entry.path())).collect()
}

impl Tree for Folder {
    fn has(&self, path: &str) -> bool {
        self.locate(path).is_some_and(|path| path.is_file())
    }

    fn has_folder(&self, path: &str) -> bool {
        self.locate(path).is_some_and(|path| path.is_dir())
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        let Some(real) = self.locate(path).and_then(|found| self.real_path_within(&found)) else {
            let cause =
                format!("{path} is reached by a link that leads out of the bot's own folder");
            return Err(Problem::new(cause, "Copy in what it stands for."));
        };
        let mut bytes = Vec::new();
        File::open(real)
            .and_then(|file| file.take(MAX_PROJECT_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| unreadable(path, &error))?;
        Ok(bytes)
    }

    /// A link to a folder is left out, since it could lead round in a circle.
    fn entries(&self, folder: &str) -> Vec<Entry> {
        let entry = |(name, path): (&String, &PathBuf)| {
            let is_folder = path.symlink_metadata().ok()?.is_dir();
            let is_own_file = || self.real_path_within(path).is_some_and(|real| real.is_file());
            let is_wanted = *path == self.root
                || !is_litter(name, is_folder, |mark| path.join(mark).exists())
                    && (is_folder || is_own_file());
            Some(Entry { path: join(folder, name).filter(|_| is_wanted)?, is_folder })
        };
        let Some(on_disk) = self.locate(folder) else { return Vec::new() };
        let mut entries: Vec<_> = self
            .with_listing(folder, &on_disk, |listing| listing.iter().filter_map(entry).collect());
        entries.sort_by(|one, other| one.path.cmp(&other.path));
        entries
    }
}

fn unreadable(what: &str, error: &io::Error) -> Problem {
    Problem::new(format!("{what} cannot be read: {error}"), "Check its name and its permissions.")
}

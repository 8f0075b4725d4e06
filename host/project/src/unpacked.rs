//! All that one person handed in, in any language.

use std::collections::BTreeMap;

use sutda_rules::GameInfo;

use crate::gather::{Data, gather};
use crate::tree::{Entry, Tree, entries_among, folders_above, has_folder_among, name_of};
use crate::{Problem, Project, Roles, is_archive};

/// Plain files in memory. There is no link among them, and no path that leads out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unpacked {
    /// By path. An archive has become a folder of its own name, as in `hw3.zip/bot.js`.
    pub files: BTreeMap<String, Vec<u8>>,
    /// What was left out that might have mattered, such as a damaged archive.
    pub notes: Vec<String>,
}

impl Unpacked {
    /// The paths of the files that are the author's own, and not an SDK's or a tool's.
    ///
    /// # Errors
    /// If there are too many to look at.
    pub fn own_files(&self) -> Result<Vec<String>, Problem> {
        self.files_under("")
    }

    /// What its scripts are.
    ///
    /// # Errors
    /// If they pass the limits of a project.
    pub fn roles(&self, game: &GameInfo) -> Result<Roles, Problem> {
        Roles::for_any_game(self, &self.own_files()?, game)
    }

    /// The script `main` with the files that it uses. The only bot here may read all of them.
    ///
    /// # Errors
    /// If those pass a limit.
    pub fn project_of(&self, main: &str, is_only_bot: bool) -> Result<Project, Problem> {
        gather(self, main, if is_only_bot { Data::All } else { Data::Named })
    }

    /// The project that `file` belongs to, and the file's path in it. That is the nearest folder above it
    /// with the `manifest`, or else all of its archive, without the folders that only wrap it.
    pub fn around<'a>(&self, file: &'a str, manifest: Option<&str>) -> (Unpacked, &'a str) {
        let above: Vec<_> = folders_above(file).collect();
        let has = |folder: &str, name: &str| self.has(&format!("{}{name}", as_prefix(folder)));
        let marked = above.iter().position(|it| manifest.is_some_and(|name| has(it, name)));
        let top = marked.unwrap_or_else(|| {
            let archive = above.iter().position(|folder| is_archive(folder));
            let mut top = archive.unwrap_or(above.len() - 1);
            // A Python package is imported by its name, and so is no wrapper.
            let is_wrapped = |top: usize| {
                self.entries(above[top]).len() == 1
                    && name_of(above[top - 1]) != "src"
                    && !has(above[top - 1], "__init__.py")
            };
            while top > 0 && is_wrapped(top) {
                top -= 1;
            }
            top
        });
        let prefix = as_prefix(above[top]);
        let within = |(path, bytes): (&String, &Vec<u8>)| {
            Some((path.strip_prefix(&prefix)?.to_owned(), bytes.clone()))
        };
        let files = self.files.iter().filter_map(within).collect();
        (Unpacked { files, notes: Vec::new() }, &file[prefix.len()..])
    }
}

fn as_prefix(folder: &str) -> String {
    if folder.is_empty() { String::new() } else { format!("{folder}/") }
}

impl Tree for Unpacked {
    fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    fn has_folder(&self, path: &str) -> bool {
        has_folder_among(&self.files, path)
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        Ok(self.files[path].clone())
    }

    fn entries(&self, folder: &str) -> Vec<Entry> {
        entries_among(&self.files, folder)
    }
}

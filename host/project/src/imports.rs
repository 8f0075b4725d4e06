//! From an import to the files that it may stand for.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use crate::Problem;
use crate::limits::Effort;
use crate::outline::Outline;
use crate::tokens::Syntax;
use crate::tree::{Entry, Tree, folder_of, folders_above, join, name_of};

const ENDINGS: [&str; 9] =
    ["", ".js", ".ts", ".mjs", ".cjs", ".json", "/index.js", "/index.ts", "/index.json"];
/// TypeScript names a file by what tsc would make of it.
const COMPILED: [(&str, &str); 3] = [(".js", ".ts"), (".mjs", ".mts"), (".cjs", ".cts")];
const MAX_ADDED_FOLDERS: usize = 20;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Import {
    /// JavaScript's.
    Path(String),
    /// Python's. `level` counts the dots in front, and a member may be a module too, or `*`.
    Module { level: usize, parts: Vec<String>, members: BTreeSet<String> },
}

/// Whether JavaScript means one of the author's files by this, and not a package.
pub fn is_relative(specifier: &str) -> bool {
    matches!(specifier.split('/').next(), Some("." | ".."))
}

/// The file that JavaScript or TypeScript in `importer` means by a relative `specifier`.
pub fn resolve(importer: &str, specifier: &str, has: impl Fn(&str) -> bool) -> Option<String> {
    let path = join(folder_of(importer), specifier).filter(|_| is_relative(specifier))?;
    let mut paths: Vec<_> = ENDINGS
        .iter()
        .map(|end| format!("{path}{end}").trim_start_matches('/').to_owned())
        .collect();
    paths.extend(
        COMPILED.iter().filter_map(|(js, ts)| Some(format!("{}{ts}", path.strip_suffix(js)?))),
    );
    // Where tsc has left its output beside the source, the source is the fresher.
    let is_typescript = |path: &str| COMPILED.iter().any(|(_, ts)| path.ends_with(ts));
    paths.sort_by_key(|path| is_typescript(importer) != is_typescript(path));
    paths.into_iter().find(|path| has(path))
}

/// The `__init__.py` of each package that holds this file.
pub(crate) fn packages_of(tree: &dyn Tree, path: &str) -> Vec<String> {
    let starts = folders_above(path).filter_map(|folder| join(folder, "__init__.py"));
    starts.take_while(|start| Syntax::of(path) == Some(Syntax::Python) && tree.has(start)).collect()
}

/// Follows the imports of one project's scripts, with no more work than the limits allow.
pub(crate) struct Follower<'a> {
    tree: &'a dyn Tree,
    listings: HashMap<String, Rc<[Entry]>>,
    effort: Effort,
}

impl Follower<'_> {
    pub fn new(tree: &dyn Tree) -> Follower<'_> {
        Follower { tree, listings: HashMap::new(), effort: Effort::default() }
    }

    /// The files that a script may import. `search_path` has folders that Python looks in, besides
    /// those above the script.
    pub fn imported_files(
        &mut self,
        path: &str,
        outline: &Outline,
        search_path: &BTreeSet<String>,
    ) -> Result<BTreeSet<String>, Problem> {
        let mut files = BTreeSet::new();
        let mut everywhere: BTreeSet<_> = folders_above(path).collect();
        everywhere.extend(search_path.iter().map(String::as_str));
        for import in &outline.imports {
            match import {
                Import::Path(specifier) => {
                    self.effort.look_up(ENDINGS.len(), path.len() + specifier.len())?;
                    files.extend(resolve(path, specifier, |it| self.tree.has(it)));
                }
                Import::Module { level: 0, parts, members } => {
                    for folder in &everywhere {
                        self.python_modules(folder, parts, members, &mut files)?;
                    }
                }
                Import::Module { level, parts, members } => {
                    if let Some(folder) = folders_above(path).nth(level - 1) {
                        self.python_modules(folder, parts, members, &mut files)?;
                    }
                }
            }
        }
        self.effort.link(files.len())?;
        Ok(files)
    }

    /// The folders that a script names, any of which it may add to `sys.path`.
    pub fn named_folders(
        &mut self,
        path: &str,
        outline: &Outline,
    ) -> Result<BTreeSet<String>, Problem> {
        let is_sys = |import: &Import| match import {
            Import::Module { parts, .. } => parts.first().is_some_and(|it| it == "sys"),
            Import::Path(_) => false,
        };
        if !outline.imports.iter().any(is_sys) {
            return Ok(BTreeSet::new());
        }
        let names: HashSet<_> = outline.texts.iter().flat_map(|it| it.split(['/', '\\'])).collect();
        let mut folders: Vec<String> = folders_above(path).map(String::from).collect();
        let mut next = 0;
        while next < folders.len().min(MAX_ADDED_FOLDERS) {
            let entries = self.entries(&folders[next])?;
            let named =
                entries.iter().filter(|it| it.is_folder && names.contains(name_of(&it.path)));
            folders.extend(named.take(MAX_ADDED_FOLDERS).map(|it| it.path.clone()));
            next += 1;
        }
        Ok(folders.into_iter().collect())
    }

    fn python_modules(
        &mut self,
        folder: &str,
        parts: &[String],
        members: &BTreeSet<String>,
        files: &mut BTreeSet<String>,
    ) -> Result<(), Problem> {
        let mut at = folder.to_owned();
        for part in parts {
            match self.python_module(&at, part, files)? {
                Some(package) => at = package,
                None => return Ok(()),
            }
        }
        for member in members {
            self.python_module(&at, member, files)?;
        }
        if members.contains("*") {
            let entries = self.entries(&at)?;
            let modules = entries.iter().filter(|it| !it.is_folder && it.path.ends_with(".py"));
            files.extend(modules.map(|it| it.path.clone()));
        }
        Ok(())
    }

    /// Adds the files of the module of that name, and returns its folder if it has one.
    fn python_module(
        &mut self,
        folder: &str,
        name: &str,
        files: &mut BTreeSet<String>,
    ) -> Result<Option<String>, Problem> {
        self.effort.look_up(2, folder.len() + name.len())?;
        let Some(path) = join(folder, name) else { return Ok(None) };
        files.extend(Some(format!("{path}.py")).filter(|file| self.tree.has(file)));
        let package = Some(path).filter(|path| self.tree.has_folder(path));
        files.extend(
            package.iter().map(|it| format!("{it}/__init__.py")).filter(|it| self.tree.has(it)),
        );
        Ok(package)
    }

    fn entries(&mut self, folder: &str) -> Result<Rc<[Entry]>, Problem> {
        let listing = self.listings.entry(folder.to_owned());
        let entries = listing.or_insert_with(|| self.tree.entries(folder).into()).clone();
        self.effort.look_up(1 + entries.len() / 8, folder.len())?;
        Ok(entries)
    }
}

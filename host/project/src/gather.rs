//! From a main file to all that it needs.
//!
//! Only what a bot could use is taken, so that its hash stays the same while other files come and go.

use std::collections::{BTreeMap, BTreeSet};

use crate::imports::{Follower, packages_of};
use crate::limits::Tally;
use crate::outline::Outline;
use crate::tokens::Syntax;
use crate::tree::{Tree, folder_of, folders_above, join, name_of, stem_of};
use crate::{MAX_SCRIPT_BYTES, Problem, Project, TsConfig, TsConfigs};

/// Where a string stands for many names, as `table_{n}.json` and `*.csv` do.
const WILDCARDS: [char; 4] = ['{', '*', '%', '$'];
const MAX_PATTERNS: usize = 100;
/// A file that a string names may itself name more.
const MAX_ROUNDS: usize = 4;
const MAX_DATA_WORDS: usize = 50_000;
const DATA_BYTES_READ_FOR_NAMES: usize = 8 << 10;

/// Which files a bot that reads files is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Data {
    /// The folder is the bot's own.
    All,
    /// Those that its strings name, since the folder may hold anything.
    Named,
}

struct Gathering<'a> {
    tree: &'a dyn Tree,
    syntax: Option<Syntax>,
    files: BTreeMap<String, Vec<u8>>,
    scripts: Vec<(String, Outline)>,
    search_path: BTreeSet<String>,
    configs: TsConfigs,
    /// Whether the files in `configs` change any script's settings.
    needs_configs: bool,
    /// From the start of each data file, since settings and pickles name further files.
    data_words: BTreeSet<String>,
    follower: Follower<'a>,
    tally: Tally,
}

/// A folder that holds too much, such as a training log, falls back to the files that are named.
pub(crate) fn gather(tree: &dyn Tree, main: &str, data: Data) -> Result<Project, Problem> {
    match gather_with(tree, main, data) {
        Err(problem) if data == Data::All => {
            let note =
                format!("it gets only the data files that it names, since {}", problem.cause);
            Ok(Project {
                notes: vec![note],
                ..gather_with(tree, main, Data::Named).or(Err(problem))?
            })
        }
        other => other,
    }
}

fn gather_with(tree: &dyn Tree, main: &str, data: Data) -> Result<Project, Problem> {
    let (files, scripts, search_path, configs, data_words, tally) = Default::default();
    let (syntax, follower) = (Syntax::of(main), Follower::new(tree));
    let mut found = Gathering {
        tree,
        syntax,
        files,
        scripts,
        search_path,
        configs,
        needs_configs: false,
        data_words,
        follower,
        tally,
    };
    found.take(main.to_owned())?;
    let mut followed = 0;
    for _ in 0..MAX_ROUNDS {
        found.follow_from(&mut followed)?;
        let reads_files = found.scripts.iter().any(|(_, outline)| outline.reads_files);
        let mut paths = match data {
            Data::All if reads_files => tree.files_under("")?,
            // Python has more ways to read a file than can be listed.
            _ if reads_files || syntax == Some(Syntax::Python) => found.named(reads_files)?,
            _ => Vec::new(),
        };
        // `build` leaves its output there.
        paths.retain(|path| !path.ends_with(".wasm") && !found.files.contains_key(path));
        let is_complete = paths.is_empty();
        paths.into_iter().try_for_each(|path| found.take(path))?;
        if is_complete {
            break;
        }
    }
    found.follow_from(&mut followed)?;
    let configs: Vec<_> = found.configs.paths().cloned().collect();
    // One that was taken as data would mean something else without its bases.
    if found.needs_configs || configs.iter().any(|path| found.files.contains_key(path)) {
        configs.into_iter().try_for_each(|path| found.take(path))?;
    }
    let notes = Vec::from_iter(found.configs.note);
    Ok(Project { main: main.to_owned(), files: found.files, notes })
}

impl Gathering<'_> {
    fn take(&mut self, path: String) -> Result<(), Problem> {
        if self.files.contains_key(&path) {
            return Ok(());
        }
        let bytes = self.tree.read(&path)?;
        self.tally.add(&path, bytes.len() as u64)?;
        let syntax = Syntax::of(&path).filter(|syntax| Some(*syntax) == self.syntax);
        if let Some(syntax) = syntax.filter(|_| bytes.len() <= MAX_SCRIPT_BYTES) {
            let outline = Outline::of(syntax, &bytes, &[]);
            self.search_path.extend(self.follower.named_folders(&path, &outline)?);
            self.scripts.push((path.clone(), outline));
        } else if self.data_words.len() < MAX_DATA_WORDS {
            let start =
                String::from_utf8_lossy(&bytes[..bytes.len().min(DATA_BYTES_READ_FOR_NAMES)]);
            let words = start.split(|c: char| !c.is_alphanumeric() && !"_-.".contains(c));
            self.data_words
                .extend(words.filter(|it| it.contains(char::is_alphabetic)).map(String::from));
        }
        self.files.insert(path, bytes);
        Ok(())
    }

    fn follow_from(&mut self, script: &mut usize) -> Result<(), Problem> {
        while *script < self.scripts.len() {
            self.needs_of(*script)?.into_iter().try_for_each(|path| self.take(path))?;
            *script += 1;
        }
        Ok(())
    }

    fn needs_of(&mut self, script: usize) -> Result<BTreeSet<String>, Problem> {
        let (tree, (path, outline)) = (self.tree, &self.scripts[script]);
        let mut files = self.follower.imported_files(path, outline, &self.search_path)?;
        files.extend(packages_of(tree, path));
        let map = outline.source_map.as_ref().and_then(|map| join(folder_of(path), map));
        files.extend(map.filter(|map| tree.has(map)));
        if outline.has_classes && path.ends_with("ts") {
            let config = self.configs.for_script(path, |it| tree.has(it), |it| tree.read(it))?;
            self.needs_configs |= config != TsConfig::default();
        }
        Ok(files)
    }

    /// The files and whole folders, near any script, that a string names. Unless the bot is known to
    /// read files, the string must have a file's whole name.
    fn named(&self, reads_files: bool) -> Result<Vec<String>, Problem> {
        let texts = self.scripts.iter().flat_map(|(_, outline)| &outline.texts);
        let names: BTreeSet<&str> = texts.flat_map(|text| text.split(['/', '\\'])).collect();
        let patterns: Vec<_> =
            names.iter().filter_map(|it| pattern(it)).take(MAX_PATTERNS).collect();
        if !reads_files && !names.iter().any(|name| name.contains('.')) {
            return Ok(Vec::new());
        }
        let is_named = |name: &str| {
            let fits = |(start, end): &(&str, &str)| name.starts_with(start) && name.ends_with(end);
            let is_in_data = self.data_words.contains(name.strip_suffix(".py").unwrap_or(name));
            names.contains(name)
                || names.contains(stem_of(name))
                || patterns.iter().any(fits)
                || is_in_data
        };
        let folders: BTreeSet<_> =
            self.scripts.iter().flat_map(|(path, _)| folders_above(path)).collect();
        let entries = folders.into_iter().flat_map(|folder| self.tree.entries(folder));
        let (mut files, mut searched) = (Vec::new(), BTreeSet::new());
        for entry in entries.filter(|entry| is_named(name_of(&entry.path))) {
            if !entry.is_folder {
                files.push(entry.path);
            } else if !folders_above(&entry.path).any(|above| searched.contains(above)) {
                files.extend(self.tree.files_under(&entry.path)?);
                searched.insert(entry.path);
            }
        }
        let is_data = |name: &str| name.contains('.') && Syntax::of(name).is_none();
        files.retain(|path| reads_files || is_data(name_of(path)) && names.contains(name_of(path)));
        Ok(files)
    }
}

/// The start and the extension of the names that a string may be made into.
fn pattern(name: &str) -> Option<(&str, &str)> {
    let (stem, extension) = name.split_at(name.rfind('.')?);
    let is_extension = extension.len() > 2 && extension[1..].chars().all(char::is_alphanumeric);
    let start = stem.split_once(WILDCARDS).map(|(start, _)| start);
    start.or(stem.is_empty().then_some("")).zip(is_extension.then_some(extension))
}

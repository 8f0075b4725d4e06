//! Finds a tournament's entrants in files and folders, and accounts for every other file.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf, is_separator};

use anyhow::Result;
use rayon::prelude::*;
use sutda_league::{LeftOut, Summary};
use sutda_rules::{Conditions, GameInfo, Params};
use sutda_sandbox::{AdmitError, Sandbox};
use sutda_system::files::with_slashes;

use crate::bots::{BotFile, NamedBot, needs_building, unique_names};
use crate::names;
use crate::search::{Findings, Search};
use crate::submission::{self, Sorted, is_built_from};

const MAX_NAMED: usize = 5;

// What a published report says of an entrant who was left out.
const LINKED: &str = "its file is a link that may not, or cannot, be followed";
const NOT_ADMITTED: &str = "its file was not admitted";
const UNBUILT: &str = "its source was not compiled";
const UNREADABLE: &str = "its file could not be read";

#[derive(Default)]
pub struct Entries {
    pub entrants: Vec<NamedBot>,
    pub rejected: Vec<LeftOut>,
    pub passed_over: Vec<LeftOut>,
    files: Vec<BotFile>,
}

impl Entries {
    /// `out` is the run's own folder, which may lie among the submissions.
    pub fn find(game: &GameInfo, arguments: &[PathBuf], out: Option<&Path>) -> Result<Entries> {
        let mut entries = Entries::default();
        let real: Vec<_> = arguments.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let out = out.and_then(|out| out.canonicalize().ok());
        let folders = arguments.iter().filter(|argument| argument.is_dir()).count();
        for argument in arguments {
            if argument.is_dir() {
                // Among several folders, each may be one entrant's.
                let top = argument.file_name().filter(|_| folders > 1).unwrap_or_default();
                entries.enter(
                    game,
                    argument,
                    top.as_ref(),
                    Search::run(argument, &real, out.as_deref()),
                );
            } else {
                let mut file = BotFile::find(game, argument)?;
                file.name = names::in_folder(&file.path);
                file.label = file.label.rsplit(is_separator).next().unwrap_or_default().to_owned();
                entries.files.push(file);
            }
        }
        entries.reject_borrowed();
        Ok(entries)
    }

    /// Adds a bot unless its file is already in, and returns the path and the parameters that it has here.
    pub fn include(&mut self, game: &GameInfo, argument: &Path) -> Result<(PathBuf, Params)> {
        let file = BotFile::find(game, argument)?;
        let identity = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let known = self.files.iter().find(|known| {
            identity(&known.path) == identity(&file.path) && known.params == file.params
        });
        let entered = (known.unwrap_or(&file).path.clone(), file.params.clone());
        if known.is_none() {
            self.files.push(file);
        }
        Ok(entered)
    }

    pub fn candidates(&self) -> usize {
        self.files.len()
    }

    /// Call it inside a pool of game threads. A refusal only takes that file out.
    pub fn admit(&mut self, sandbox: &Sandbox, conditions: &Conditions) -> Result<()> {
        let files: Vec<_> =
            self.files.drain(..).map(|it| it.for_engine(sandbox, conditions)).collect();
        let names = unique_names(&files);
        let bots: Vec<_> = files.par_iter().map(|file| file.admit(sandbox, conditions)).collect();
        for ((name, file), bot) in names.into_iter().zip(files).zip(bots) {
            match bot {
                Ok(bot) => self.entrants.push(NamedBot { name, file, bot }),
                Err(AdmitError::Refused(why)) => {
                    let hint = submission::hint_for(&file);
                    self.rejected.push(LeftOut::new(name, format!("{why}{hint}"), NOT_ADMITTED))
                }
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    /// The paths that are shown of its bots start with `top`.
    fn enter(&mut self, game: &GameInfo, root: &Path, top: &Path, findings: Findings) {
        let Findings { bots, sources, refused, passed_over } = findings;
        let passed = |path: &Path, reason| LeftOut::new(with_slashes(path), reason, "passed over");
        let Sorted { bots: entering, others } = submission::sort(game, root, &bots);
        let passed_over: BTreeMap<_, _> = passed_over.into_iter().chain(others).collect();
        let sources: Vec<_> =
            sources.into_iter().filter(|it| !passed_over.contains_key(it)).collect();
        self.passed_over.extend(passed_over.into_iter().map(|(path, why)| passed(&path, why)));
        for (path, why) in refused {
            let reason = format!("{} is {why}", with_slashes(&path));
            self.rejected.push(LeftOut::new(names::in_folder(&path), reason, LINKED));
        }
        for source in sources {
            // An isolated build of one file gets no other.
            let own_folder = source.ancestors().skip(1).find(|it| !it.ends_with("src"));
            let own_folder = own_folder.filter(|it| *it != "" && names::is_named_as_main(&source));
            let whole = root.join(own_folder.unwrap_or(&source));
            let reason = needs_building(&whole, &names::in_folder(&source), "--isolated ");
            match bots.iter().any(|bot| is_built_from(bot, &source)) {
                true => self.passed_over.push(passed(&source, reason)),
                false => {
                    self.rejected.push(LeftOut::new(names::in_folder(&source), reason, UNBUILT))
                }
            }
        }
        for (path, file) in entering {
            let (name, label) = (names::in_folder(&path), with_slashes(&path));
            match file {
                Ok(mut file) => {
                    file.found_at = Some(top.join(&path));
                    self.files.push(file.labelled(label));
                }
                Err(error) => {
                    let reason = format!("cannot read {label}: {}", error.root_cause());
                    self.rejected.push(LeftOut::new(name, reason, UNREADABLE));
                }
            }
        }
    }

    /// A shell's `*` names links too. A file belongs to whoever reaches it through the fewest.
    fn reject_borrowed(&mut self) {
        let route = |file: &BotFile| {
            let links = file.path.ancestors().filter(|part| part.is_symlink()).count();
            Some((file.path.canonicalize().ok()?, links))
        };
        let mut fewest = HashMap::new();
        for (real, links) in self.files.iter().filter_map(route) {
            fewest.entry(real).and_modify(|least| *least = links.min(*least)).or_insert(links);
        }
        let is_borrowed =
            |file: &mut BotFile| route(file).is_some_and(|(real, links)| links > fewest[&real]);
        for file in self.files.extract_if(.., is_borrowed) {
            let reason =
                format!("{} is a link to what has been entered already", file.path.display());
            self.rejected.push(LeftOut::new(file.name, reason, LINKED));
        }
    }
}

/// Shows where each entrant was found, and notes each folder that gave more than one.
pub fn show_origins(summary: &mut Summary, entrants: &[NamedBot]) {
    let found: BTreeMap<_, _> =
        entrants.iter().filter_map(|it| Some((&*it.name, it.file.found_at.as_deref()?))).collect();
    for player in &mut summary.players {
        player.path = found.get(&*player.name).map(|path| with_slashes(path));
    }
    // A folder that holds all the others is the class's, and nobody's own.
    let folders_of = |depth: usize| {
        let mut folders = BTreeMap::<PathBuf, Vec<&str>>::new();
        for (name, path) in found.iter().filter(|(_, path)| path.iter().count() > depth) {
            folders.entry(path.iter().take(depth).collect()).or_default().push(name);
        }
        folders
    };
    let is_wrapper =
        |folders: &BTreeMap<_, Vec<_>>| folders.values().any(|it| it.len() == found.len());
    let folders = (1..).map(folders_of).find(|folders| !is_wrapper(folders)).unwrap_or_default();
    for (folder, names) in folders.iter().filter(|(_, names)| names.len() > 1) {
        let more = if names.len() > MAX_NAMED { ", …" } else { "" };
        summary.notes.push(format!(
            "The folder {} gave {} entrants: {}{more}. `grade` enters one for each student.",
            folder.display(),
            names.len(),
            names[..names.len().min(MAX_NAMED)].join(", ")
        ));
    }
}

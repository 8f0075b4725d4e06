//! Finds a tournament's entrants in files and folders, and accounts for every other file.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;
use sutda_league::LeftOut;
use sutda_rules::{Conditions, GameInfo, Params};
use sutda_sandbox::{AdmitError, Sandbox};

use crate::bots::{BotFile, NamedBot, needs_building, unique_names};
use crate::names;
use crate::search::{Findings, Search};
use crate::submission::{self, Sorted, is_built_from};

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
        for argument in arguments {
            if argument.is_dir() {
                entries.enter(argument, Search::run(argument, &real, out.as_deref()));
            } else {
                let mut file = BotFile::find(game, argument)?;
                file.name = names::in_folder(&file.path);
                file.label = file.label.rsplit('/').next().unwrap_or_default().to_owned();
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

    fn enter(&mut self, root: &Path, Findings { bots, sources, refused, passed_over }: Findings) {
        let passed =
            |path: &Path, reason| LeftOut::new(path.display().to_string(), reason, "passed over");
        let Sorted { bots: entering, others } = submission::sort(root, &bots);
        let passed_over: BTreeMap<_, _> = passed_over.into_iter().chain(others).collect();
        let sources: Vec<_> =
            sources.into_iter().filter(|it| !passed_over.contains_key(it)).collect();
        self.passed_over.extend(passed_over.into_iter().map(|(path, why)| passed(&path, why)));
        for (path, why) in refused {
            let reason = format!("{} is {why}", path.display());
            self.rejected.push(LeftOut::new(names::in_folder(&path), reason, LINKED));
        }
        for source in sources {
            let reason = needs_building(&root.join(&source));
            match bots.iter().any(|bot| is_built_from(bot, &source)) {
                true => self.passed_over.push(passed(&source, reason)),
                false => {
                    self.rejected.push(LeftOut::new(names::in_folder(&source), reason, UNBUILT))
                }
            }
        }
        for (path, file) in entering {
            let (name, label) = (names::in_folder(&path), path.display().to_string());
            match file {
                Ok(file) => self.files.push(file.labelled(label)),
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

//! Finds a tournament's entrants in files and folders, and accounts for every other file.

use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;
use sutda_kit::Language;
use sutda_league::Left;
use sutda_rules::GameInfo;
use sutda_sandbox::{AdmitError, FileKind, Sandbox};
use walkdir::{DirEntry, WalkDir};

use crate::bots::{BotFile, Entrant, needs_building, unique_names};
use crate::names;

/// Folders of tools' and SDKs' files, which would otherwise enter by the hundred.
const TOOL_FOLDERS: [&str; 6] = ["node_modules", "target", "sdk", "wit", "__pycache__", "__MACOSX"];

#[derive(Default)]
pub struct Field {
    pub entrants: Vec<Entrant>,
    pub rejected: Vec<Left>,
    pub passed_over: Vec<Left>,
    files: Vec<BotFile>,
}

impl Field {
    /// `out` is the run's own folder, which may lie among the submissions.
    pub fn find(game: &GameInfo, arguments: &[PathBuf], out: Option<&Path>) -> Result<Field> {
        let mut field = Field::default();
        for argument in arguments {
            if argument.is_dir() {
                field.search(argument, out.and_then(|out| out.canonicalize().ok()).as_deref());
            } else {
                let file = BotFile::find(game, argument)?;
                let label = file.file_name();
                field.files.push(BotFile { name: names::in_folder(&file.path), label, ..file });
            }
        }
        Ok(field)
    }

    /// Adds a bot unless its file is already in, and returns what to type for it.
    pub fn include(&mut self, game: &GameInfo, argument: &Path) -> Result<PathBuf> {
        let file = BotFile::find(game, argument)?;
        let identity = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let known = self.files.iter().find(|known| identity(&known.path) == identity(&file.path));
        let path = known.unwrap_or(&file).path.clone();
        if known.is_none() {
            self.files.push(file);
        }
        Ok(path)
    }

    pub fn candidates(&self) -> usize {
        self.files.len()
    }

    /// Call it inside a pool of game threads. A refusal only takes that file out.
    pub fn admit(&mut self, sandbox: &Sandbox, game: &'static GameInfo) -> Result<()> {
        let files = std::mem::take(&mut self.files);
        let names = unique_names(&files);
        let bots: Vec<_> = files.par_iter().map(|file| file.admit(sandbox, game)).collect();
        for ((name, file), bot) in names.into_iter().zip(files).zip(bots) {
            match bot {
                Ok(bot) => self.entrants.push(Entrant { name, file, bot }),
                Err(AdmitError::Refused(why)) => {
                    self.rejected.push(Left { name, reason: why.to_string() })
                }
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    fn search(&mut self, root: &Path, out: Option<&Path>) {
        let within = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
        let left = |path: &Path, reason: &str| Left {
            name: within(path).display().to_string(),
            reason: reason.to_owned(),
        };
        let (mut bots, mut sources) = (Vec::new(), Vec::new());
        let mut walk =
            WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let why = error
                        .io_error()
                        .map_or("its links form a loop".to_owned(), ToString::to_string);
                    self.passed_over.push(left(
                        error.path().unwrap_or(root),
                        &format!("cannot be read: {why}"),
                    ));
                    continue;
                }
            };
            let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
            if is_folder && out.is_some() && path.canonicalize().ok().as_deref() == out {
                walk.skip_current_dir();
            } else if let Some(reason) = why_not_a_bot(&entry) {
                self.passed_over.push(left(path, reason));
                if is_folder {
                    walk.skip_current_dir();
                }
            } else if !is_folder {
                if FileKind::of(path).is_some() { &mut bots } else { &mut sources }
                    .push(within(path));
            }
        }

        for source in sources {
            let left = left(&source, &needs_building(&root.join(&source)));
            match bots.iter().any(|bot| is_built_from(bot, &source)) {
                true => self.passed_over.push(left),
                false => self.rejected.push(Left { name: names::in_folder(&source), ..left }),
            }
        }
        for path in bots {
            let (name, label) = (names::in_folder(&path), path.display().to_string());
            match BotFile::read(name.clone(), &root.join(&path)) {
                Ok(file) => self.files.push(BotFile { label, ..file }),
                Err(error) => self.rejected.push(Left {
                    name,
                    reason: format!("cannot read {label}: {}", error.root_cause()),
                }),
            }
        }
    }
}

fn why_not_a_bot(entry: &DirEntry) -> Option<&'static str> {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    Some(match entry.file_type() {
        _ if name.starts_with('.') => "hidden",
        kind if kind.is_dir() => {
            let is_tools = TOOL_FOLDERS.iter().any(|folder| folder.eq_ignore_ascii_case(&name));
            return is_tools.then_some("a folder of tools' files; name a bot in it to enter it");
        }
        kind if !kind.is_file() => "not a regular file",
        _ if name.ends_with(".d.ts") => "type declarations",
        _ if FileKind::of(&name).is_some() || Language::of_file(entry.path()).is_some() => {
            return None;
        }
        _ if [".zip", ".gz", ".tgz", ".7z", ".rar"].iter().any(|end| name.ends_with(end)) => {
            "an archive; unpack it to enter its bots"
        }
        _ => "not a .wasm, .js, .mjs or .ts file",
    })
}

/// Whether the source's author seems to have entered a built bot too.
fn is_built_from(bot: &Path, source: &Path) -> bool {
    let shares_folder =
        bot.parent().is_some_and(|folder| folder != "" && source.starts_with(folder));
    FileKind::of(bot) == Some(FileKind::Wasm)
        && (shares_folder || names::in_folder(bot) == names::in_folder(source))
}

//! The bots of one submission, which is a loose file or a top-level subfolder. Each gets the files of
//! that submission that it uses, and no others.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use sutda_project::{BUNDLE, Folder, Roles, Syntax, is_test};
use sutda_rules::GameInfo;
use sutda_sandbox::FileKind;

use crate::bots::BotFile;
use crate::names;

const TEST: &str = "a bot's helper or test";
const LOOSE: &str =
    " A loose file is alone: to use other files, it needs a subfolder or a zip of its own.";

/// What the files that are named like bots turned out to be. Paths are within the folder searched.
#[derive(Default)]
pub struct Sorted {
    pub bots: Vec<(PathBuf, Result<BotFile>)>,
    /// Those that do not enter and, with them, the data files that bots use, each with why.
    pub others: BTreeMap<PathBuf, String>,
}

struct Submission<'a> {
    root: &'a Path,
    top: &'a Path,
    folder: Folder,
    roles: Roles,
}

/// `files` must be in order.
pub fn sort(game: &GameInfo, root: &Path, files: &[PathBuf]) -> Sorted {
    let mut sorted = Sorted::default();
    for group in files.chunk_by(|one, other| one.iter().next() == other.iter().next()) {
        let top = Path::new(group[0].iter().next().unwrap_or_default());
        let submission = Submission::open(game, root, top).filter(|_| group[0] != top);
        for path in group {
            let helps = submission.as_ref().and_then(|it| it.why_no_bot(path));
            let helps =
                helps.or_else(|| (path == top && is_loose_test(root, path)).then_some(TEST));
            match helps.or_else(|| why_entered_already(root, path, files)) {
                Some(why) => drop(sorted.others.entry(path.clone()).or_insert(why.to_owned())),
                None => {
                    let file = BotFile::read(names::in_folder(path), &root.join(path));
                    let file = file.map(|file| match &submission {
                        Some(submission) => submission.complete(file, path, &mut sorted.others),
                        None => loose(file),
                    });
                    sorted.bots.push((path.clone(), file));
                }
            }
        }
    }
    // A zip that a bot reads is its data.
    let is_data =
        |path: &Path| FileKind::of(path) == Some(FileKind::Zip) && sorted.others.contains_key(path);
    sorted.bots.retain(|(path, _)| !is_data(path));
    sorted.bots.iter().for_each(|(path, _)| drop(sorted.others.remove(path)));
    sorted
}

fn loose(mut file: BotFile) -> BotFile {
    file.is_loose = true;
    file
}

/// What to add to a bot's refusal, if it may have been refused for want of the files beside it.
pub fn hint_for(file: &BotFile) -> &'static str {
    if file.is_loose && uses_neighbours(file) { LOOSE } else { "" }
}

fn uses_neighbours(file: &BotFile) -> bool {
    matches!(file.with_neighbours(), Some(Ok(project)) if project.files.len() > 1)
}

/// As when a starter's own folder is searched. One that needs no other file may be somebody's entry.
fn is_loose_test(root: &Path, path: &Path) -> bool {
    is_test(&sutda_system::files::with_slashes(path))
        && BotFile::read(String::new(), &root.join(path)).is_ok_and(|file| uses_neighbours(&file))
}

fn why_entered_already(root: &Path, path: &Path, files: &[PathBuf]) -> Option<&'static str> {
    let is_its_build = |bot: &PathBuf| {
        let is_unnamed = names::is_named_as_main(path);
        FileKind::of(bot) == Some(FileKind::Wasm)
            && (names::in_folder(bot) == names::in_folder(path) && bot.parent() == path.parent()
                || is_unnamed && is_built_from(bot, path))
    };
    match FileKind::of(path)? {
        FileKind::Python if files.iter().any(is_its_build) => {
            Some("a .wasm file is entered for it")
        }
        FileKind::Zip if root.join(path).with_extension("").is_dir() => {
            Some("it has been unpacked beside itself")
        }
        _ => None,
    }
}

/// Whether the source's author seems to have entered a built bot too.
pub fn is_built_from(bot: &Path, source: &Path) -> bool {
    let shares_folder =
        bot.parent().is_some_and(|folder| folder != "" && source.starts_with(folder));
    FileKind::of(bot) == Some(FileKind::Wasm)
        && (shares_folder || names::in_folder(bot) == names::in_folder(source))
}

impl<'a> Submission<'a> {
    /// With more scripts than a project may have, it is taken for a folder of separate bots.
    fn open(game: &GameInfo, root: &'a Path, top: &'a Path) -> Option<Submission<'a>> {
        let folder = Folder::open(&root.join(top)).ok()?;
        Some(Submission { root, top, roles: folder.roles(game).unwrap_or_default(), folder })
    }

    fn within<'p>(&self, path: &'p Path) -> &'p Path {
        path.strip_prefix(self.top).unwrap_or(path)
    }

    /// Among several people's bots, a script without hooks is somebody's entry, and is told its fault.
    fn why_no_bot(&self, path: &Path) -> Option<&'static str> {
        let (name, bots) = (self.folder.name_of(self.within(path)), &self.roles.bots);
        let is_above =
            |bot: &&String| Path::new(&name).starts_with(Path::new(bot).with_file_name(""));
        let has_one_owner = bots.iter().filter(is_above).count() == 1
            || bots.len() == 1 && !names::is_named_as_main(path);
        let bundle = Path::new(&name).with_file_name(BUNDLE);
        let is_bundled = bundle != name && bots.iter().any(|bot| bundle == *bot);
        match Syntax::of(path) {
            Some(Syntax::JavaScript) if is_bundled && names::is_named_as_main(path) => {
                Some("its bundle is entered for it")
            }
            Some(_) if self.roles.possible_bots.contains(&name) => None,
            Some(_) if self.roles.helpers.contains(&name) => Some(TEST),
            Some(_) if has_one_owner && !bots.contains(&name) => Some("a script without hooks"),
            _ => None,
        }
    }

    fn complete(
        &self,
        file: BotFile,
        path: &Path,
        used: &mut BTreeMap<PathBuf, String>,
    ) -> BotFile {
        if !file.is_script() {
            return file;
        }
        let (main, is_only) = (self.within(path), self.roles.bots.len() == 1);
        let project =
            if is_only { self.folder.whole_project_of(main) } else { self.folder.project_of(main) };
        let files = project.iter().flat_map(|project| project.files.keys());
        let paths: Vec<_> = files.filter_map(|name| self.folder.path_of(name)).collect();
        used.extend(paths.iter().map(|it| (self.top.join(it), format!("a file of {}", file.name))));
        let mut file = file.in_project(project);
        file.folder = (is_only && paths.len() > 1).then(|| self.root.join(self.top));
        file
    }
}

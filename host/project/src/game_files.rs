//! The files of a plug-in game, from its folder or from a zip of it.

use std::collections::BTreeMap;
use std::path::Path;

use sutda_rules::{GameInfo, plugin};

use crate::gather::{Data, gather};
use crate::limits::Tally;
use crate::main_file::project_in;
use crate::packed::{Zip, zip_of};
use crate::tree::{Entry, Tree, name_of, stem_of};
use crate::{Folder, Problem, Project, Roles, Syntax, decode, is_test};

/// What describes a game, and marks its folder.
pub const GAME_FILE: &str = "game.toml";
/// A game's rules, for its players.
pub const RULES_FILE: &str = "rules.md";
const REFEREE: &str = "referee";
const BOTS: &str = "bots";
const STARTERS: &str = "starters";
/// A zip may hold the game's folder, or folders around that.
const MAX_WRAPPERS: usize = 3;
const PACKAGE_COMMENT: &str = "A game for sutda-host";
const SEE_AN_EXAMPLE: &str = "`sutda-host game new DIR` writes a working game.";

/// All that makes a game, and nothing else from its folder. A referee or a bot of several files is a
/// zip here.
#[derive(Debug)]
pub struct GameFiles {
    /// The text of [`GAME_FILE`].
    pub description: String,
    /// The text of [`RULES_FILE`].
    pub rules: String,
    /// Its file's name and bytes.
    pub referee: (String, Vec<u8>),
    /// By file name.
    pub bots: BTreeMap<String, Vec<u8>>,
    /// By file name.
    pub starters: BTreeMap<String, String>,
}

/// The part of a tree under one folder.
struct Within<'a> {
    tree: &'a dyn Tree,
    /// Empty, or with a `/` at its end.
    prefix: String,
}

impl GameFiles {
    /// # Errors
    /// If a file is missing or unreadable, or together they pass the limits of a project.
    pub fn from_folder(path: &Path) -> Result<GameFiles, Problem> {
        GameFiles::of(&Folder::open(path)?)
    }

    /// # Errors
    /// As for a folder, or if the zip is damaged.
    pub fn from_zip(bytes: &[u8]) -> Result<GameFiles, Problem> {
        GameFiles::of(&Zip::open(bytes)?)
    }

    /// The same files always give the same bytes, which the game is known by.
    pub fn to_zip(&self) -> Vec<u8> {
        zip_of(self.all(), PACKAGE_COMMENT)
    }

    /// Whether [`GameFiles::to_zip`] made it. It then stays as it is, whatever a later release would make.
    pub fn is_package(zip: &[u8]) -> bool {
        zip.ends_with(PACKAGE_COMMENT.as_bytes())
    }

    /// Whether a folder looks like a game's, and so is no bot.
    pub fn are_in(folder: &Path) -> bool {
        let has_referee = |tree: Folder| tree.entries("").iter().any(is_referee);
        folder.join(GAME_FILE).is_file() && Folder::open(folder).is_ok_and(has_referee)
    }

    fn all(&self) -> impl Iterator<Item = (String, &[u8])> {
        let top = [
            (GAME_FILE.to_owned(), self.description.as_bytes()),
            (RULES_FILE.to_owned(), self.rules.as_bytes()),
            (self.referee.0.clone(), &*self.referee.1),
        ];
        let bots = self.bots.iter().map(|(name, bytes)| (format!("{BOTS}/{name}"), &**bytes));
        let starters = self.starters.iter();
        let starters = starters.map(|(name, text)| (format!("{STARTERS}/{name}"), text.as_bytes()));
        top.into_iter().chain(bots).chain(starters)
    }

    fn of(tree: &dyn Tree) -> Result<GameFiles, Problem> {
        let game = &Within::game(tree);
        let mut tally = Tally::default();
        let starters = game
            .entries(&folder_called(game, STARTERS))
            .into_iter()
            .filter(|entry| !entry.is_folder);
        let starter = |Entry { path, .. }| {
            let text = text_of(game, &path)?;
            tally.add(&path, text.len() as u64).map(|()| (name_of(&path).to_owned(), text))
        };
        let files = GameFiles {
            description: text_of(game, GAME_FILE)?,
            rules: text_of(game, RULES_FILE)?,
            referee: referee(game)?,
            bots: bots(game)?,
            starters: starters.map(starter).collect::<Result<_, _>>()?,
        };
        let mut tally = Tally::default();
        files.all().try_for_each(|(path, bytes)| tally.add(&path, bytes.len() as u64))?;
        Ok(files)
    }
}

fn text_of(game: &dyn Tree, path: &str) -> Result<String, Problem> {
    if !game.has(path) {
        let is_near = |entry: &Entry| entry.path.to_lowercase().starts_with(path);
        let near = game.entries("").into_iter().find(is_near);
        let rename = near.map(|entry| format!("Rename {} to that.", entry.path));
        return Err(Problem::new(
            format!("it has no {path}"),
            rename.unwrap_or(SEE_AN_EXAMPLE.into()),
        ));
    }
    let not_text = |_| Problem::new(format!("{path} is not plain text"), "Save it as UTF-8.");
    Ok(decode(&game.read(path)?).map_err(not_text)?.0)
}

fn is_program(Entry { path, is_folder }: &Entry) -> bool {
    let is_packed = [".wasm", ".zip"].iter().any(|end| path.to_lowercase().ends_with(end));
    *is_folder || is_packed || Syntax::of(path).is_some() && !path.ends_with(".d.ts")
}

fn is_referee(entry: &Entry) -> bool {
    is_program(entry) && stem_of(&entry.path).eq_ignore_ascii_case(REFEREE)
}

fn referee(game: &dyn Tree) -> Result<(String, Vec<u8>), Problem> {
    let mut found = game.entries("");
    found.retain(is_referee);
    // A component lies beside the folder of its source.
    if found.iter().any(|entry| !entry.is_folder) {
        found.retain(|entry| !entry.is_folder);
    }
    match &found[..] {
        [only] => program(game, only, plugin::referee_role()),
        [] => Err(Problem::new(
            "it has no referee.js, referee.ts, referee.py, referee.wasm or folder called referee",
            SEE_AN_EXAMPLE,
        )),
        [one, other, ..] => Err(Problem::new(
            format!("it has both {} and {}", one.path, other.path),
            "Keep one referee.",
        )),
    }
}

/// As it is spelt in this game.
fn folder_called(game: &dyn Tree, name: &str) -> String {
    let mut paths = game.entries("").into_iter().map(|entry| entry.path);
    paths.rfind(|path| path.eq_ignore_ascii_case(name)).unwrap_or(name.to_owned())
}

fn bots(game: &dyn Tree) -> Result<BTreeMap<String, Vec<u8>>, Problem> {
    let folder = &folder_called(game, BOTS);
    let mut entries = game.entries(folder);
    entries.retain(|entry| is_program(entry) && !is_test(&entry.path));
    let roles = Roles::of(game, &game.files_under(folder)?, &[plugin::any_game()])?;
    let is_bot = |path: &String| roles.bots.contains(path) || roles.outranked.contains(path);
    let only_helps = |Entry { path, is_folder }: &Entry| {
        let is_part =
            |file: &&String| *file == path || *is_folder && file.starts_with(&format!("{path}/"));
        let mut known = roles.helpers.iter().chain(&roles.bots).filter(is_part).peekable();
        known.peek().is_some() && !known.any(is_bot)
    };
    let (mut bots, mut tally) = (BTreeMap::new(), Tally::default());
    for entry in entries.iter().filter(|entry| !only_helps(entry)) {
        let (name, bytes) = program(game, entry, plugin::any_game())?;
        tally.add(&entry.path, bytes.len() as u64)?;
        let is_namesake = |other: &String| stem_of(other).eq_ignore_ascii_case(stem_of(&name));
        if bots.keys().any(is_namesake) {
            let cause = format!("two of its {BOTS} are called {}", stem_of(&name));
            return Err(Problem::new(cause, "Rename one."));
        }
        bots.insert(name, bytes);
    }
    Ok(bots)
}

/// As one file: the entry itself, or a zip of it and the files that it uses.
fn program(game: &dyn Tree, entry: &Entry, role: &GameInfo) -> Result<(String, Vec<u8>), Problem> {
    let Entry { path, is_folder } = entry;
    let placed = |Problem { cause, cure }| Problem::new(format!("{path}: {cause}"), cure);
    let project: Project = match is_folder {
        true => project_in(&Within { tree: game, prefix: format!("{path}/") }, role),
        false if Syntax::of(path).is_some() => gather(game, path, Data::Named),
        false => return Ok((name_of(path).to_owned(), game.read(path)?)),
    }
    .map_err(placed)?;
    Ok(match (is_folder, project.files.len()) {
        (true, _) => (format!("{}.zip", name_of(path)), project.to_zip()),
        (false, 1) => (name_of(path).to_owned(), project.files[path].clone()),
        (false, _) => (format!("{}.zip", stem_of(path)), project.to_zip()),
    })
}

impl<'a> Within<'a> {
    fn game(tree: &'a dyn Tree) -> Within<'a> {
        let mut within = Within { tree, prefix: String::new() };
        for _ in 0..MAX_WRAPPERS {
            match &within.entries("")[..] {
                [Entry { path, is_folder: true }] => within.prefix += &format!("{path}/"),
                _ => break,
            }
        }
        within
    }

    fn whole(&self, path: &str) -> String {
        format!("{}{path}", self.prefix).trim_end_matches('/').to_owned()
    }
}

impl Tree for Within<'_> {
    fn has(&self, path: &str) -> bool {
        self.tree.has(&self.whole(path))
    }

    fn has_folder(&self, path: &str) -> bool {
        self.tree.has_folder(&self.whole(path))
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        self.tree.read(&self.whole(path))
    }

    fn entries(&self, folder: &str) -> Vec<Entry> {
        let mut entries = self.tree.entries(&self.whole(folder));
        entries.iter_mut().for_each(|entry| drop(entry.path.drain(..self.prefix.len())));
        entries
    }
}

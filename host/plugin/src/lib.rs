//! Reads a plug-in game from its folder, or from the one file that runs and arenas keep of it. It
//! runs nothing: the sandbox admits the referee and the built-ins.
//!
//! ```no_run
//! let game = sutda_plugin::open("games/hex".as_ref())?;
//! let package = &game.plugin.as_ref().unwrap().package;
//! assert_eq!(sutda_plugin::from_package(package)?, game);
//! # Ok::<(), sutda_project::Problem>(())
//! ```

mod description;
mod examples;
mod settings;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use sha2::{Digest, Sha256};
use sutda_project::{
    GAME_FILE, GameFiles, MAX_PROJECT_BYTES, Problem, Project, RULES_FILE, decode,
};
use sutda_rules::plugin::{self, Plugin, Program};
use sutda_rules::{GameInfo, quantity, text};

pub use examples::{EXAMPLES, example_files};

/// The largest package or zip of a game. It leaves room for a zip's own records.
pub const MAX_PACKAGE_BYTES: usize = MAX_PROJECT_BYTES + (2 << 20);
/// A page shows each of these whole.
const MAX_RULES_BYTES: usize = 256 << 10;
const MAX_STARTER_BYTES: usize = 32 << 10;
const MAX_BUILT_INS: usize = 32;
const MAX_ABOUT_BYTES: usize = 200;

/// The game in a folder, a zip or a package. The path of its `game.toml` stands for the folder.
///
/// # Errors
/// If it is no whole game. The problem does not name `path`.
pub fn open(path: &Path) -> Result<Arc<GameInfo>, Problem> {
    let typed = Some(path.to_string_lossy().into_owned());
    let files = match path.parent() {
        _ if path.is_dir() => GameFiles::from_folder(path)?,
        Some(folder) if path.ends_with(GAME_FILE) => {
            GameFiles::from_folder(&Path::new(".").join(folder))?
        }
        _ => return unpacked(&read_package(path)?, typed),
    };
    game_of(files.to_zip(), files, typed)
}

/// The game in a package, or in any zip of its folder.
///
/// # Errors
/// If it is no whole game.
pub fn from_package(bytes: &[u8]) -> Result<Arc<GameInfo>, Problem> {
    unpacked(bytes, None)
}

/// What the package of the game with this name is saved as. As `.zip`, it would be taken for a bot.
pub fn package_name(game: &str) -> String {
    format!("{game}.game")
}

fn read_package(path: &Path) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    let read = File::open(path)
        .and_then(|file| file.take(MAX_PACKAGE_BYTES as u64 + 1).read_to_end(&mut bytes));
    let cure = "Check its name and its permissions.";
    read.map(|_| bytes).map_err(|error| Problem::new(format!("it cannot be read: {error}"), cure))
}

fn unpacked(bytes: &[u8], path: Option<String>) -> Result<Arc<GameInfo>, Problem> {
    if !bytes.starts_with(b"PK") {
        let cure = format!("Give the folder that holds its {GAME_FILE}, or a zip of that.");
        return Err(Problem::new("it is neither a folder nor a zip", cure));
    }
    check_size("it", bytes.len(), MAX_PACKAGE_BYTES)?;
    let files = GameFiles::from_zip(bytes)?;
    let package = if GameFiles::is_package(bytes) { bytes.to_vec() } else { files.to_zip() };
    game_of(package, files, path)
}

fn check_size(what: &str, bytes: usize, most: usize) -> Result<(), Problem> {
    let cause = || format!("{what} is larger than {}", quantity::size(most as u64));
    if bytes > most { Err(Problem::new(cause(), "Shorten it.")) } else { Ok(()) }
}

fn game_of(
    package: Vec<u8>,
    files: GameFiles,
    path: Option<String>,
) -> Result<Arc<GameInfo>, Problem> {
    let GameFiles { description, rules, referee: (file_name, bytes), bots, starters } = files;
    check_size(RULES_FILE, rules.len(), MAX_RULES_BYTES)?;
    if bots.len() > MAX_BUILT_INS {
        return Err(Problem::new(
            format!("it has more than {MAX_BUILT_INS} bots"),
            "Leave some out.",
        ));
    }
    let built_ins = bots.into_iter().map(built_in).collect::<Result<Vec<_>, _>>()?;
    let names: Vec<_> = built_ins.iter().map(|bot| bot.name.clone()).collect();
    let description = description::parse(&description, &names)?;
    let mut by_extension = std::collections::BTreeMap::new();
    for (name, text) in starters {
        check_size(&format!("the starter {name}"), text.len(), MAX_STARTER_BYTES)?;
        let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
        if by_extension.insert(extension.clone(), text).is_some() {
            let cause = format!("two of its starters end in .{extension}");
            return Err(Problem::new(cause, "A starter is one file for each language."));
        }
    }
    let plugin = Plugin {
        sha256: hex::encode(Sha256::digest(&package)),
        package,
        path: path.unwrap_or_else(|| package_name(&description.name)),
        rules,
        referee: Program { name: String::new(), about: String::new(), file_name, bytes },
        built_ins,
        starters: by_extension,
        is_solo: *description.seats.end() == 1,
    };
    Ok(Arc::new(GameInfo::of_plugin(description, plugin)))
}

fn built_in((file_name, bytes): (String, Vec<u8>)) -> Result<Program, Problem> {
    let name = file_name.rsplit_once('.').map_or(&*file_name, |(stem, _)| stem).to_owned();
    // In a list of opponents, a number stands for a ladder's bot.
    if !name.starts_with(char::is_alphabetic)
        || !name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
    {
        let cure = "Start its name with a letter, and use only letters, digits, `-`, `_` and `.`.";
        return Err(Problem::new(format!("a built-in cannot be called {name:?}"), cure));
    }
    let main = Project::from_zip(&bytes, plugin::any_game()).map(|it| it.files[&it.main].clone());
    let about = first_comment(main.as_ref().unwrap_or(&bytes)).unwrap_or_default();
    Ok(Program { name, about, file_name, bytes })
}

/// The first line of a script, if that is a comment or a docstring.
fn first_comment(script: &[u8]) -> Option<String> {
    let (source, _) = decode(script).ok()?;
    let line = source.lines().find(|line| !line.starts_with("#!"))?;
    let comment = ["//", "/*", "#", "\"\"\""].iter().find_map(|mark| line.strip_prefix(mark))?;
    let comment = comment.trim_matches([' ', '*', '/', '"']);
    Some(text::one_line(&text::shortened(comment, MAX_ABOUT_BYTES)).into_owned())
}

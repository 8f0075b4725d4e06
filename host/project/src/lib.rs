//! Finds the files that make up a script bot: its main file, what that imports, and its data.
//!
//! A [`Project`] of several files travels as a zip, so that records, runs and arenas know every bot
//! as one file with one hash.
//!
//! ```no_run
//! use sutda_project::{Folder, Project};
//! use sutda_rules::Catalogue;
//!
//! let game = Catalogue::built_in().default_game();
//! let zip = Folder::open("mine".as_ref())?.project(game)?.to_zip();
//! assert!(Project::from_zip(&zip, game)?.files.len() > 1);
//! # Ok::<(), sutda_project::Problem>(())
//! ```
//!
//! The files may be a stranger's. Nothing here runs or fully parses them: one pass over the words of
//! each script is all that it takes.

mod decode;
mod file_names;
mod folder;
mod game_files;
mod gather;
mod imports;
mod limits;
mod litter;
mod main_file;
mod outline;
mod packed;
mod tokens;
mod tree;
mod tsconfig;
mod unpacked;
mod unpacker;

use std::collections::BTreeMap;

pub use decode::decode;
pub use file_names::{composed, entry_names, readable_name};
pub use folder::Folder;
pub use game_files::{GAME_FILE, GameFiles, RULES_FILE};
pub use imports::{is_relative, resolve};
pub use limits::{MAX_FILES, MAX_PROJECT_BYTES, MAX_SCRIPT_BYTES};
pub use litter::{CONTEST_FILE, is_never_needed, is_tools_folder, is_virtual_environment};
pub use main_file::{BUNDLE, Roles, is_test};
pub use outline::source_map_of;
pub use packed::{is_packed, marked_main};
pub use tokens::{Syntax, Token, tokens};
pub use tsconfig::{TsConfig, TsConfigs};
pub use unpacked::Unpacked;
pub use unpacker::{Unpacker, is_archive, is_wasm};

/// One bot's files, by their paths from its top folder, with `/` between the parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Project {
    /// The file that has the hooks. In a zip that holds no script, it may be a `.wasm` file.
    pub main: String,
    /// The main file, and every other that the bot may use.
    pub files: BTreeMap<String, Vec<u8>>,
    /// What its author should be told, such as that another file could have been the main one.
    pub notes: Vec<String>,
}

/// Why files make no bot. It may quote their names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}. {cure}")]
pub struct Problem {
    /// What is wrong.
    pub cause: String,
    /// What to do about it, as a sentence.
    pub cure: String,
}

impl Problem {
    /// `cure` is a sentence, and `cause` has no full stop.
    pub fn new(cause: impl Into<String>, cure: impl Into<String>) -> Problem {
        Problem { cause: cause.into(), cure: cure.into() }
    }
}

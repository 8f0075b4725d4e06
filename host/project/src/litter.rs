//! What tools and operating systems leave among an author's files.

use std::path::Path;

/// It holds a contest's conditions. A starter has a copy, which is no part of the bot.
pub const CONTEST_FILE: &str = "contest.toml";

const TOOL_FOLDERS: [&str; 8] = [
    "node_modules",
    "target",
    "sdk",
    "sutda_host",
    "wit",
    "__pycache__",
    "__MACOSX",
    "site-packages",
];
/// What marks a folder as one of Python's environments, whatever its name.
const ENVIRONMENT_MARKS: [&str; 2] = ["pyvenv.cfg", "conda-meta"];
/// What the `--out` folder of a run has, and that of a tuning. They hold copies of other bots.
const OUT_MARKS: [[&str; 2]; 2] = [["run.json", "games.jsonl"], ["tuning.json", "trials.jsonl"]];

/// Whether a folder of this name holds tools' or SDKs' files, which would enter by the hundred.
pub fn is_tools_folder(name: &str) -> bool {
    TOOL_FOLDERS.iter().any(|folder| folder.eq_ignore_ascii_case(name))
}

/// Whether venv, virtualenv or conda made this folder.
pub fn is_virtual_environment(folder: &Path) -> bool {
    ENVIRONMENT_MARKS.iter().any(|mark| folder.join(mark).exists())
}

/// `holds` tells whether the entry is a folder with something of that name in it.
pub(crate) fn is_litter(name: &str, is_folder: bool, holds: impl Fn(&str) -> bool) -> bool {
    name.starts_with('.')
        || ["Thumbs.db", "desktop.ini", CONTEST_FILE].contains(&name)
        || is_folder
            && (is_tools_folder(name)
                || ENVIRONMENT_MARKS.into_iter().any(&holds)
                || OUT_MARKS.into_iter().any(|marks| marks.into_iter().all(&holds)))
}

/// Whether no bot needs a file or folder of this name, even to be built. An SDK's copy may be needed.
pub fn is_never_needed(name: &str) -> bool {
    let is_sdk = ["sdk", "sutda_host", "wit", ".cargo"].contains(&name);
    !is_sdk && (is_litter(name, true, |_| false) || name.starts_with("~$"))
}

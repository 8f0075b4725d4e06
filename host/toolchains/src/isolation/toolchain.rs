//! What an isolated build is given of this machine.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use walkdir::WalkDir;

use crate::{ToolchainError, at, tool};

/// The folders of a prefix such as /usr that hold programs. Its others may hold anything.
const PREFIX_PARTS: [&str; 7] =
    ["bin", "include", "lib", "lib32", "lib64", "libexec", "share/wasi-sysroot"];
/// Where a toolchain from the home folder appears, so that messages do not name the user.
const MOVED_HOME: &str = "/toolchains";
/// Debian's JDK links to its settings in /etc from this deep.
const LINK_DEPTH: usize = 3;

type AddToCache = fn(&Path) -> Result<(), ToolchainError>;

/// One language's tools.
#[derive(Default)]
pub(crate) struct Toolchain {
    /// What may be read besides the system's programs, by real paths.
    pub readable: BTreeSet<PathBuf>,
    /// As the build sees them.
    pub program_folders: Vec<PathBuf>,
    pub environment: Vec<(&'static str, OsString)>,
    /// It differs if the same source could give another bot.
    pub version: String,
    /// Puts what the tools would fetch into a folder, which becomes each build's cache.
    pub add_to_cache: Option<AddToCache>,
    /// Whether a starter's build leaves things in the cache that speed up any other.
    pub gains_from_warm_up: bool,
    /// A file of the author's that the build must not see.
    pub ignored_file: Option<&'static str>,
}

impl Toolchain {
    /// Adds a program that lies in the `bin` of a prefix, and all that was installed with it.
    pub fn add_program(
        &mut self,
        program: &Path,
        version_flag: &str,
    ) -> Result<(), ToolchainError> {
        let real = program.canonicalize().map_err(at(program))?;
        let folder = real.parent().unwrap_or(Path::new("/"));
        self.add_prefix(folder.parent().unwrap_or(folder));
        self.program_folders.push(as_seen_inside(folder));
        self.version += &tool::capture(Command::new(program).arg(version_flag))?.messages;
        Ok(())
    }

    pub fn add_prefix(&mut self, prefix: &Path) {
        self.readable.extend(parts_of(prefix).filter_map(|part| part.canonicalize().ok()));
    }

    /// Adds all of a toolchain's own folder, and what it links to. Without the `mark` of one, it is taken
    /// for a prefix that holds other things too.
    pub fn add_home(&mut self, home: &Path, mark: &str) {
        let Some(home) = home.canonicalize().ok().filter(|home| home.join(mark).exists()) else {
            return self.add_prefix(home);
        };
        let entries = WalkDir::new(&home).max_depth(LINK_DEPTH).into_iter().flatten();
        let links = entries.filter(|entry| entry.path_is_symlink());
        self.readable.extend(links.filter_map(|link| link.path().canonicalize().ok()));
        self.readable.insert(home);
    }

    pub fn name_folder(&mut self, variable: &'static str, folder: &Path) {
        self.set(variable, as_seen_inside(&folder.canonicalize().unwrap_or(folder.to_owned())));
    }

    pub fn set(&mut self, variable: &'static str, value: impl Into<OsString>) {
        self.environment.push((variable, value.into()));
    }
}

pub(super) fn parts_of(prefix: &Path) -> impl Iterator<Item = PathBuf> {
    PREFIX_PARTS.iter().map(move |part| prefix.join(part))
}

pub(super) fn as_seen_inside(real: &Path) -> PathBuf {
    let home = env::home_dir().and_then(|home| home.canonicalize().ok());
    let within =
        home.filter(|home| home.parent().is_some()).and_then(|it| real.strip_prefix(it).ok());
    within.map_or(real.to_owned(), |within| Path::new(MOVED_HOME).join(within))
}

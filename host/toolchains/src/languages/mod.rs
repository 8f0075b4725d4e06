//! Each language as data: its starter, its SDK and how it is built.

mod c;
mod go;
mod java;
mod python;
mod rust;
mod script;

use std::path::{Path, PathBuf};

use include_dir::Dir;
use sutda_rules::{Catalogue, GameInfo};
use sutda_system::files::with_slashes;

pub use self::java::STRATEGY;
use crate::files::{Files, carried};
use crate::isolation::Toolchain;
use crate::{Source, ToolchainError};

/// Every language that has a starter.
pub static LANGUAGES: [Language; 8] = [
    script::JAVASCRIPT,
    script::TYPESCRIPT,
    rust::RUST,
    c::C,
    c::CPP,
    python::PYTHON,
    java::JAVA,
    go::GO,
];
/// How many of them the first release had.
pub(crate) const OLDEST_LANGUAGES: usize = 6;

/// A language that `new` and `build` know.
#[derive(Debug)]
pub struct Language {
    /// The value of `--lang`.
    pub name: &'static str,
    /// The name in a sentence.
    pub title: &'static str,
    /// The usual one first.
    pub(crate) extensions: &'static [&'static str],
    /// Where a starter has its hooks.
    pub main_file: &'static str,
    /// One `GAME.EXTENSION` for each game.
    pub(crate) starters: &'static Dir<'static>,
    pub(crate) add_sdk: fn(&mut Files, &GameInfo),
    /// The starter's test, which runs outside the arena.
    pub example_test: Option<ExampleTest>,
    /// The other files from which a file takes its hooks.
    pub(crate) relatives: fn(&Path) -> Vec<PathBuf>,
    /// `None` for a language whose runtime the sandbox has.
    pub(crate) compiler: Option<Compiler>,
}

type FindTool = fn() -> Result<String, ToolchainError>;

/// How a language that the sandbox has no runtime for becomes a component.
#[derive(Debug)]
pub(crate) struct Compiler {
    pub build: fn(&Source, &GameInfo) -> Result<Vec<u8>, ToolchainError>,
    /// Each looks for one thing that a build needs, and describes it.
    pub tools: &'static [FindTool],
    /// Finds what an isolated build must be given.
    pub toolchain: fn() -> Result<Toolchain, ToolchainError>,
    /// The file at the top of a project, which names the SDK's folder.
    pub manifest: Option<&'static str>,
    /// How the paths start of a starter's files that describe the hooks and helpers. GAME is the game's interface.
    pub reference: &'static [&'static str],
}

/// A unit test that comes with a starter.
#[derive(Debug)]
pub struct ExampleTest {
    /// The shell command that runs it, in the starter's folder.
    pub command: &'static str,
    /// Where a starter has its copy of `GAME_test.EXTENSION`. `None` if it gets its test otherwise.
    pub(crate) file: Option<&'static str>,
}

impl Language {
    /// The language with this name, title or extension, in any letter case.
    pub fn named(name: &str) -> Option<&'static Language> {
        LANGUAGES.iter().find(|language| {
            let mut names = language.extensions.iter().chain([&language.name, &language.title]);
            names.any(|known| known.eq_ignore_ascii_case(name))
        })
    }

    /// The language that a file's extension stands for.
    pub fn of_file(path: &Path) -> Option<&'static Language> {
        LANGUAGES.iter().find(|language| language.owns(path))
    }

    /// Whether its source must be built before it can play.
    pub fn is_compiled(&self) -> bool {
        self.compiler.is_some()
    }

    /// Looks for each tool that its builds need, and gives its version and place or why it is missing.
    pub fn find_tools(&self) -> Vec<Result<String, ToolchainError>> {
        self.compiler.iter().flat_map(|compiler| compiler.tools).map(|find| find()).collect()
    }

    /// The name of the file that marks the top of a project, such as `Cargo.toml`.
    pub fn manifest(&self) -> Option<&'static str> {
        self.compiler.as_ref()?.manifest
    }

    /// The text of a starter's main file.
    pub fn starter<'a>(&self, game: &'a GameInfo) -> &'a str {
        let general =
            || carried(self.starters, &format!("{}.{}", game.interface, self.extensions[0]));
        self.games_own_starter(game).unwrap_or_else(general)
    }

    /// The example test, unless the game brings a starter of its own, which that would not fit.
    pub fn example_test_for(&self, game: &GameInfo) -> Option<&ExampleTest> {
        self.example_test.as_ref().filter(|_| self.games_own_starter(game).is_none())
    }

    /// The starter that a plug-in game brings for this language.
    pub fn games_own_starter<'a>(&self, game: &'a GameInfo) -> Option<&'a str> {
        let starters = &game.plugin.as_ref()?.starters;
        self.extensions.iter().find_map(|&extension| starters.get(extension)).map(String::as_str)
    }

    /// The path and the bytes of each file of a starter, its SDK's included.
    pub fn starter_files(
        &self,
        game: &GameInfo,
    ) -> impl Iterator<Item = (String, Vec<u8>)> + use<> {
        let files = crate::starter::starter_files(self, game);
        let owned = files.iter().map(|(path, bytes)| (with_slashes(path), bytes.to_vec()));
        Vec::from_iter(owned).into_iter()
    }

    /// The path and the text of each file of a compiled language's SDK that an author would read.
    pub fn reference(&self, game: &GameInfo) -> Vec<(String, String)> {
        let files: Vec<_> = self.starter_files(game).collect();
        let own = self.compiler.iter().flat_map(|compiler| compiler.reference);
        let starts =
            own.chain(&["wit/deps/GAME/"]).map(|start| start.replace("GAME", game.interface));
        let described =
            starts.flat_map(|start| files.iter().filter(move |(path, _)| path.starts_with(&start)));
        described
            .map(|(path, bytes)| (path.clone(), String::from_utf8_lossy(bytes).into_owned()))
            .collect()
    }

    pub(crate) fn owns(&self, file: &Path) -> bool {
        let extension = file.extension().unwrap_or_default();
        self.extensions.iter().any(|own| extension.eq_ignore_ascii_case(own))
    }
}

/// Whether a file of an SDK, such as `sutda.h` or `sutda/helpers.go`, is of no use to a bot of `game`.
fn is_of_another_game(path: &str, game: &GameInfo) -> bool {
    let mut stems =
        Path::new(path).iter().filter_map(|part| part.to_str()?.split(['.', '_']).next());
    let is_interface = |stem| Catalogue::interfaces().any(|other| stem == other.interface);
    stems.any(|stem| stem != game.interface && is_interface(stem))
}

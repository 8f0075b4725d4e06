//! What `build` was pointed at: its language, its files and its game.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sutda_rules::{Catalogue, GameInfo};

use crate::{LANGUAGES, Language, PathProblem, ToolchainError, at};

/// A single source file, or a folder of them.
#[derive(Debug)]
pub struct Source {
    /// What it is written in.
    pub language: &'static Language,
    /// The file that has the hooks.
    pub main_file: PathBuf,
    /// `None` for a single file.
    pub(crate) folder: Option<PathBuf>,
}

impl Source {
    /// Looks at a file, or finds the bot in a folder.
    pub fn find(path: &Path) -> Result<Source, ToolchainError> {
        if !path.metadata().map_err(at(path))?.is_dir() {
            let language =
                Language::of_file(path).ok_or_else(|| at(path)(PathProblem::NotSource))?;
            return Ok(Source { language, main_file: path.to_owned(), folder: None });
        }
        let found =
            |language, main_file| Ok(Source { language, main_file, folder: Some(path.to_owned()) });
        let mut usual = LANGUAGES.iter().map(|language| (language, path.join(language.main_file)));
        if let Some((language, main_file)) = usual.find(|(_, file)| file.is_file()) {
            return found(language, main_file);
        }
        let sources =
            files_in(path)?.into_iter().filter_map(|file| Some((Language::of_file(&file)?, file)));
        match &sources.filter(|(_, file)| game_of(file).is_some()).collect::<Vec<_>>()[..] {
            [(language, main_file)] => found(language, main_file.clone()),
            [] => Err(at(path)(PathProblem::NoHooks)),
            _ => Err(at(path)(PathProblem::SeveralBots)),
        }
    }

    /// The game whose hooks the source names, if any.
    pub fn game(&self) -> Option<&'static Arc<GameInfo>> {
        game_of(&self.main_file)
    }

    /// Makes a component with the toolchain, whose messages go straight to stderr.
    pub fn build(&self, game: &GameInfo) -> Result<Vec<u8>, ToolchainError> {
        let no_toolchain =
            ToolchainError::NoOutput("a script has no toolchain; the sandbox builds it");
        self.language.build.ok_or(no_toolchain)?(self, game)
    }
}

pub(crate) fn files_in(folder: &Path) -> Result<Vec<PathBuf>, ToolchainError> {
    let entries = fs::read_dir(folder).map_err(at(folder))?.flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = visible.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

fn game_of(file: &Path) -> Option<&'static Arc<GameInfo>> {
    game_named_in(&fs::read(file).ok()?)
}

/// The game whose hooks a source file of any language names, if any.
pub fn game_named_in(source: &[u8]) -> Option<&'static Arc<GameInfo>> {
    // Hooks differ between languages only in case and underscores. Dropping NULs reads UTF-16 too.
    let bare = |text: &str| text.replace(['_', '\0'], "").to_lowercase();
    let source = bare(&String::from_utf8_lossy(source));
    Catalogue::built_in()
        .iter()
        .find(|game| game.move_hooks.iter().all(|hook| source.contains(&bare(hook))))
}

//! What `build` was pointed at: its language, its files and its game.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sutda_rules::{Catalogue, GameInfo, plugin};

use crate::languages::{OLDEST_LANGUAGES, STRATEGY};
use crate::tree::{
    files_in, files_under, has_call_of, is_set_aside, is_test, remoteness, rough_text,
};
use crate::{LANGUAGES, Language, PathProblem, ToolchainError, at, tool};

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
        let (language, main_file) = main_file_in(path)?;
        Ok(Source { language, main_file, folder: Some(path.to_owned()) })
    }

    /// The game whose hooks the source names, if any.
    pub fn game(&self) -> Option<&'static Arc<GameInfo>> {
        let in_folder = || {
            let files = files_under(self.folder.as_deref()?);
            files.filter(|file| self.language.owns(file)).find_map(|file| game_of(&file))
        };
        inherited_game_of(&self.main_file).or_else(in_folder).or_else(|| plugin_of(&self.main_file))
    }

    /// Faults and the docs spell hooks as JavaScript does, and a method of that name is never called.
    /// `before` is what precedes a method's name where it is defined.
    pub(crate) fn warn_of_misspelt_hooks(
        &self,
        game: &GameInfo,
        before: &str,
        spell: fn(&str) -> String,
    ) {
        let mut text = rough_text(&self.main_file);
        if let Some(folder) = &self.folder {
            let current = |file: &PathBuf| self.language.owns(file) && !is_set_aside(file, folder);
            text.extend(files_under(folder).filter(current).map(|file| rough_text(&file)));
        }
        let is_defined = |name: &str| text.contains(&format!("{before}{name}("));
        for hook in &game.hooks {
            let (wanted, language) = (spell(hook), self.language.title);
            if is_defined(hook) && !is_defined(&wanted) {
                tool::say(&format!(
                    "warning: the host never calls {hook}; in {language} the hook is {wanted}\n"
                ));
            }
        }
    }

    /// For a compiler that takes no other.
    pub(crate) fn check_lower_case_extension(&self) -> Result<(), ToolchainError> {
        let usual = self.language.extensions[0];
        match self.main_file.extension() {
            Some(extension) if extension == usual => Ok(()),
            _ => Err(at(&self.main_file)(PathProblem::ExtensionCase(usual))),
        }
    }

    /// Makes a component with the toolchain, whose messages go straight to stderr.
    pub fn build(&self, game: &GameInfo) -> Result<Vec<u8>, ToolchainError> {
        let no_toolchain =
            ToolchainError::NoOutput("a script has no toolchain; the sandbox builds it");
        (self.language.compiler.as_ref().ok_or(no_toolchain)?.build)(self, game)
    }
}

type Found = (&'static Language, PathBuf);
type GameOf = fn(&Path) -> Option<&'static Arc<GameInfo>>;

/// A test names the hooks too, so a file that looks like one is the bot only if nothing else is.
fn main_file_in(folder: &Path) -> Result<Found, ToolchainError> {
    match main_file_among(folder, |file| !is_test(file)) {
        Err(ToolchainError::Path { problem: PathProblem::NoHooks, .. }) => {
            main_file_among(folder, |_| true)
        }
        found => found,
    }
}

/// The order keeps a folder's bot the same from release to release: first the top level in the
/// oldest languages, then a project of scripts, and only then anything else.
fn main_file_among(folder: &Path, is_wanted: fn(&Path) -> bool) -> Result<Found, ToolchainError> {
    let usual = |languages: &'static [Language]| {
        let mut files = languages.iter().map(|it| (it, folder.join(it.main_file)));
        files.find(|(_, file)| file.is_file())
    };
    let (oldest, newer) = LANGUAGES.split_at(OLDEST_LANGUAGES);
    if let Some(found) = usual(oldest) {
        return Ok(found);
    }
    let top: Vec<_> = files_in(folder)?.into_iter().filter(|file| is_wanted(file)).collect();
    let top = with_hooks(&top, oldest, game_of);
    if !top.is_empty() {
        return only_one(top).map_err(at(folder));
    }

    let files: Vec<_> =
        files_under(folder).filter(|file| !file.ends_with(STRATEGY) && is_wanted(file)).collect();
    let named = with_hooks(&files, &LANGUAGES, game_of);
    if named.iter().any(|(language, _)| !language.is_compiled()) {
        return Err(at(folder)(PathProblem::NoHooks));
    }
    if let Some(found) = usual(newer) {
        return Ok(found);
    }
    let mut found =
        if named.is_empty() { with_hooks(&files, &LANGUAGES, inherited_game_of) } else { named };
    if found.is_empty() {
        found = with_hooks(&files, &LANGUAGES, plugin_of);
        if found.iter().any(|(language, _)| !language.is_compiled()) {
            return Err(at(folder)(PathProblem::NoHooks));
        }
    }
    let least = found.iter().map(|(_, file)| remoteness(file, folder)).min();
    found.retain(|(_, file)| Some(remoteness(file, folder)) == least);
    only_one(found).map_err(at(folder))
}

fn with_hooks(files: &[PathBuf], languages: &'static [Language], game_of: GameOf) -> Vec<Found> {
    let found = |file: &PathBuf| {
        let language = languages.iter().find(|language| language.owns(file))?;
        game_of(file).map(|_| (language, file.clone()))
    };
    files.iter().filter_map(found).collect()
}

/// Among the compiled files of one folder, one named `main` or `bot` stands for the rest.
fn only_one(mut found: Vec<Found>) -> Result<Found, PathProblem> {
    let Some((_, first)) = found.first() else { return Err(PathProblem::NoHooks) };
    let is_one_program =
        |(language, file): &Found| language.is_compiled() && file.parent() == first.parent();
    let names: Vec<_> = found.iter().map(|(_, file)| file.display().to_string()).collect();
    if found.len() > 1 && found.iter().all(is_one_program) {
        let is_named =
            |file: &Path, name| file.file_stem().is_some_and(|it| it.eq_ignore_ascii_case(name));
        found.retain(|(_, file)| is_named(file, "main") || is_named(file, "bot"));
    }
    <[Found; 1]>::try_from(found).map(|[one]| one).map_err(|_| PathProblem::SeveralBots(names))
}

/// The hooks may be in a header that the file includes, or in a class that it extends.
fn inherited_game_of(file: &Path) -> Option<&'static Arc<GameInfo>> {
    let mut text = rough_text(file);
    game_named_in(text.as_bytes()).or_else(|| {
        let relatives = (Language::of_file(file)?.relatives)(file);
        text.extend(relatives.iter().map(|relative| rough_text(relative)));
        game_named_in(text.as_bytes())
    })
}

fn game_of(file: &Path) -> Option<&'static Arc<GameInfo>> {
    game_named_in(&fs::read(file).ok()?)
}

fn plugin_of(file: &Path) -> Option<&'static Arc<GameInfo>> {
    plugin_named_in(&fs::read(file).ok()?)
}

/// [`plugin::any_game`], if a source file of any language names its hook. Many a helper has such a
/// function, so ask this only where no other game is likelier.
pub fn plugin_named_in(source: &[u8]) -> Option<&'static Arc<GameInfo>> {
    let source = String::from_utf8_lossy(source).replace('\0', "").to_lowercase();
    has_call_of(&source, plugin::ACT).then(plugin::any_game)
}

/// The game of the release whose hooks a source file of any language names, if any.
pub fn game_named_in(source: &[u8]) -> Option<&'static Arc<GameInfo>> {
    // Hooks differ between languages only in case and underscores. Dropping NULs reads UTF-16 too.
    let bare = |text: &str| text.replace(['_', '\0'], "").to_lowercase();
    let source = bare(&String::from_utf8_lossy(source));
    Catalogue::built_in()
        .iter()
        .find(|game| game.move_hooks.iter().all(|hook| source.contains(&bare(hook))))
}

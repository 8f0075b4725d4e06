//! The author's own files in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::{ToolchainError, at, tool};

/// Enough for Maven's `src/main/java` and a long package name.
const MAX_DEPTH: usize = 12;
/// Words in the names of folders whose sources are not the current bot's.
const SET_ASIDE: [&str; 8] =
    ["old", "backup", "backups", "bak", "archive", "unused", "test", "tests"];
/// How a test starts: by itself, or under GoogleTest, Catch2 or doctest.
const TEST_CALLS: [&str; 4] = ["main", "TEST", "TEST_F", "TEST_CASE"];
/// What the tests of JUnit, Go and Rust have.
const TEST_MARKS: [&str; 3] = ["@Test", "\"testing\"", "#[test]"];

pub(crate) fn files_in(folder: &Path) -> Result<Vec<PathBuf>, ToolchainError> {
    let entries = fs::read_dir(folder).map_err(at(folder))?.flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = visible.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

/// At any depth, in a fixed order, and without what tools and editors leave behind.
pub(crate) fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let walk = WalkDir::new(folder).max_depth(MAX_DEPTH).follow_links(true).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(|entry| entry.depth() == 0 || is_authors(entry));
    entries.flatten().filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path)
}

fn is_authors(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    let is_output = || {
        ["build", "cmakefiles"].contains(&name.as_str())
            || name.starts_with("cmake-build-")
            || sutda_project::is_tools_folder(&name)
            || sutda_project::is_virtual_environment(entry.path())
    };
    !(name.starts_with('.') || entry.file_type().is_dir() && is_output())
}

/// Whether a file under `top` lies among tests or old versions.
pub fn is_set_aside(file: &Path, top: &Path) -> bool {
    let folders = folder_of(file.strip_prefix(top).unwrap_or(file));
    let folders = folders.to_string_lossy().to_lowercase();
    folders.split(|it: char| !it.is_alphabetic()).any(|word| SET_ASIDE.contains(&word))
}

/// Whether a file is a unit test, both by its name and by what it holds.
pub fn is_test(file: &Path) -> bool {
    is_named_as_test(file) && is_test_text(file, &rough_text(file))
}

/// [`is_test`] for a file that has been read.
pub fn is_test_text(file: &Path, text: &str) -> bool {
    is_named_as_test(file)
        && (TEST_CALLS.iter().any(|call| has_call_of(text, call))
            || TEST_MARKS.iter().any(|mark| text.contains(mark)))
}

fn is_named_as_test(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    ["test", "tests"].contains(&&*stem)
        || ["test_", "Test"].iter().any(|start| stem.starts_with(start))
        || ["_test", "_tests", "Test", "Tests"].iter().any(|end| stem.ends_with(end))
}

/// Orders the files under `top` from the likeliest to be the bot's: tests and old versions come last.
pub(crate) fn remoteness(file: &Path, top: &Path) -> (bool, usize) {
    (is_set_aside(file, top), file.components().count())
}

/// The folder that holds a file, in a form that can be listed.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A source's text, in whatever encoding an editor saved it.
pub(crate) fn text_of(file: &Path) -> Result<String, ToolchainError> {
    let bytes = fs::read(file).map_err(at(file))?;
    let (text, guess) = sutda_project::decode(&bytes).map_err(at(file))?;
    if let Some(guess) = guess {
        tool::say(&format!("note: {}: {guess}\n", file.display()));
    }
    Ok(text)
}

/// Enough of a file's text to look for ASCII words in. Dropping NULs reads UTF-16 too.
pub(crate) fn rough_text(file: &Path) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).replace('\0', "")
}

/// The text after each place where `word` stands by itself, from its next visible character.
pub(crate) fn after_word<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = &'a str> {
    text.match_indices(word).filter_map(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + word.len()..]);
        (!before.ends_with(is_in_name) && !after.starts_with(is_in_name))
            .then(|| after.trim_start())
    })
}

pub(crate) fn has_call_of(text: &str, word: &str) -> bool {
    after_word(text, word).any(|rest| rest.starts_with('('))
}

pub(crate) fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

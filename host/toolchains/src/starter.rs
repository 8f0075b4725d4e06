//! `new`: a working bot, with all that it needs to build anywhere.

use std::path::{Path, PathBuf};

use sutda_rules::GameInfo;

use crate::files::{Files, carried};
use crate::{Language, ToolchainError};

/// Writes a starter into `folder` with the `extra` names and contents, and returns the path of the file
/// to edit.
pub fn write_starter(
    folder: &Path,
    language: &Language,
    game: &GameInfo,
    extra: &[(&str, &[u8])],
) -> Result<PathBuf, ToolchainError> {
    let mut files = starter_files(language, game);
    extra.iter().for_each(|&(name, bytes)| files.add_bytes(name, bytes.to_vec()));
    files.write(folder)?;
    Ok(folder.join(PathBuf::from_iter(language.main_file.split('/'))))
}

pub(crate) fn starter_files(language: &Language, game: &GameInfo) -> Files {
    let mut files = Files::default();
    files.add(language.main_file, language.starter(game).to_owned());
    if let Some(file) = language.example_test_for(game).and_then(|test| test.file) {
        let test = format!("{}_test.{}", game.interface, language.extensions[0]);
        files.add(file, carried(language.starters, &test));
    }
    files.add_wit(game);
    (language.add_sdk)(&mut files, game);
    files
}

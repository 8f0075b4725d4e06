//! Files that the binary carries, on their way to a folder.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use include_dir::Dir;
use sutda_rules::GameInfo;

use crate::{ToolchainError, at};

#[derive(Default, Hash)]
pub(crate) struct Files(Vec<(PathBuf, Cow<'static, [u8]>)>);

impl Files {
    pub fn add(&mut self, path: impl Into<PathBuf>, text: impl Into<Cow<'static, str>>) {
        let bytes = match text.into() {
            Cow::Borrowed(text) => Cow::Borrowed(text.as_bytes()),
            Cow::Owned(text) => Cow::Owned(text.into_bytes()),
        };
        self.0.push((path.into(), bytes));
    }

    pub fn add_bytes(&mut self, path: impl Into<PathBuf>, bytes: Vec<u8>) {
        self.0.push((path.into(), bytes.into()));
    }

    /// Adds those files of `from`, at any depth, whose path within it is `wanted`.
    pub fn add_all(&mut self, under: &str, from: &Dir<'static>, wanted: &dyn Fn(&str) -> bool) {
        for file in from.files().filter(|file| file.path().to_str().is_some_and(wanted)) {
            self.0.push((Path::new(under).join(file.path()), file.contents().into()));
        }
        from.dirs().for_each(|folder| self.add_all(under, folder, wanted));
    }

    /// Adds the WIT for a bot of `game`, laid out as other tools expect.
    pub fn add_wit(&mut self, game: &GameInfo) {
        self.add("wit/deps/host/host.wit", sutda_sandbox::HOST_WIT);
        self.add(format!("wit/deps/{0}/{0}.wit", game.interface), sutda_sandbox::game_wit(game));
        let world = format!(
            "package local:bot;\n\nworld bot {{\n    include sutda-host:{}/bot@1.0.0;\n    \
             // Optional: one call, on the start-up allowance of fuel, before the first hook.\n    \
             export sutda-host:host/startup@1.0.0;\n}}\n",
            game.interface
        );
        self.add("wit/bot.wit", world);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.0.iter().map(|(path, bytes)| (&**path, &**bytes))
    }

    /// Writes all of them, or none if any is already there.
    pub fn write(&self, folder: &Path) -> Result<(), ToolchainError> {
        let paths = || self.0.iter().map(|(path, bytes)| (folder.join(path), bytes));
        if let Some((path, _)) = paths().find(|(path, _)| path.symlink_metadata().is_ok()) {
            return Err(at(&path)(crate::PathProblem::Exists));
        }
        for (path, bytes) in paths() {
            let parent = path.parent().unwrap_or(folder);
            fs::create_dir_all(parent).map_err(at(parent))?;
            File::create_new(&path)
                .and_then(|mut file| file.write_all(bytes))
                .map_err(at(&path))?;
        }
        Ok(())
    }

    /// Writes them to a folder that is removed when the result is dropped.
    pub fn write_to_scratch(&self) -> Result<tempfile::TempDir, ToolchainError> {
        let scratch = tempfile::Builder::new().prefix("sutda-host-").tempdir();
        let scratch = scratch.map_err(at(&std::env::temp_dir()))?;
        self.write(scratch.path())?;
        Ok(scratch)
    }
}

/// The text of a file that the binary is known to carry.
pub(crate) fn carried(from: &Dir<'static>, name: &str) -> &'static str {
    let text = from.get_file(name).and_then(|file| file.contents_utf8());
    text.unwrap_or_else(|| panic!("guest-sdk has no {name}"))
}

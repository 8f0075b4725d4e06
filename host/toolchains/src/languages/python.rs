//! Python, built by componentize-py.

use std::fs;
use std::path::Path;
use std::process::Command;

use include_dir::{Dir, include_dir};
use sutda_rules::GameInfo;

use super::{Language, is_of_another_game};
use crate::files::{Files, carried};
use crate::source::files_in;
use crate::{Build, Source, ToolchainError, at, tool};

static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/python/starters");
static SDK: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/python/sutda_host");
static GLUE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/python/glue");

pub(super) const PYTHON: Language = Language {
    name: "python",
    title: "Python",
    extensions: &["py"],
    main_file: "bot.py",
    starters: &STARTERS,
    add_sdk: |files, game| {
        files.add("pyproject.toml", carried(&STARTERS, "pyproject.toml.tmpl"));
        add_sdk(files, game);
    },
    build,
};

fn add_sdk(files: &mut Files, game: &GameInfo) {
    files.add_all("sdk/sutda_host", &SDK, &|path| {
        !is_of_another_game(path, game) && !path.ends_with(".pyc")
    });
}

fn build(source: &Source, game: &GameInfo) -> Result<Build, ToolchainError> {
    let program = which::which("componentize-py").map_err(|_| ToolchainError::MissingTool {
        what: "componentize-py",
        command: "pipx install 'componentize-py==0.25.*'    # or pip install, in a virtual environment",
    })?;
    let mut files = Files::default();
    files.add_wit(game);
    add_sdk(&mut files, game);
    files.add_all("sdk", &GLUE, &|path| path.ends_with(".py"));
    let scratch = files.write_to_scratch()?;
    // componentize-py writes into the folders that it is given, so it gets copies.
    copy_modules(&source.main_file, &scratch.path().join("sdk/main"))?;
    let modules = scratch.path().join("modules");
    fs::create_dir(&modules).map_err(at(&modules))?;
    for path in source.folder.as_deref().map(files_in).transpose()?.unwrap_or_default() {
        copy_modules(&path, &modules)?;
    }

    let mut command = Command::new(std::path::absolute(&program).map_err(at(&program))?);
    command.current_dir(scratch.path()).env("RUST_BACKTRACE", "0");
    command.args("--quiet -d wit -w bot componentize -p sdk -p modules -o bot.wasm".split(' '));
    tool::run(command.arg(format!("sutda_glue_{}", game.name)))?;
    let component = scratch.path().join("bot.wasm");
    Ok(Build::Component(fs::read(&component).map_err(at(&component))?))
}

/// Copies a module, or a package with its modules, into `folder`.
fn copy_modules(path: &Path, folder: &Path) -> Result<(), ToolchainError> {
    let copy = folder.join(path.file_name().unwrap_or_default());
    if path.join("__init__.py").is_file() {
        return files_in(path)?.iter().try_for_each(|inner| copy_modules(inner, &copy));
    }
    if Language::of_file(path).is_some_and(|language| language.name == PYTHON.name) {
        fs::create_dir_all(folder).and_then(|()| fs::copy(path, copy)).map_err(at(path))?;
    }
    Ok(())
}

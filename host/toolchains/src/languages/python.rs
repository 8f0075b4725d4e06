//! Python, which needs no toolchain.

use include_dir::{Dir, include_dir};

use super::{Language, is_of_another_game};
use crate::files::carried;

static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/python/starters");
static SDK: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/python/sutda_host");

pub(super) const PYTHON: Language = Language {
    name: "python",
    title: "Python",
    extensions: &["py"],
    main_file: "bot.py",
    starters: &STARTERS,
    add_sdk: |files, game| {
        files.add("pyproject.toml", carried(&STARTERS, "pyproject.toml.tmpl"));
        files.add_all("sdk/sutda_host", &SDK, &|path| {
            !is_of_another_game(path, game) && !path.ends_with(".pyc")
        });
    },
    example_test: None,
    relatives: |_| Vec::new(),
    build: None,
};

//! JavaScript and TypeScript, which need no toolchain.

use include_dir::{Dir, include_dir};

use super::{Language, is_of_another_game};
use crate::files::carried;

static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/js/starters");
static TYPES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/js/types");

pub(super) const JAVASCRIPT: Language = Language {
    name: "js",
    title: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    main_file: "bot.js",
    starters: &STARTERS,
    add_sdk: |files, game| {
        files.add("tsconfig.json", carried(&STARTERS, "tsconfig.json"));
        files.add_all("sdk", &TYPES, &|path| !is_of_another_game(path, game));
    },
    example_test: None,
    relatives: |_| Vec::new(),
    build: None,
};

pub(super) const TYPESCRIPT: Language = Language {
    name: "ts",
    title: "TypeScript",
    extensions: &["ts", "mts", "cts"],
    main_file: "bot.ts",
    ..JAVASCRIPT
};

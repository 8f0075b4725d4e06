//! JavaScript and TypeScript, which need no toolchain.

use include_dir::{Dir, include_dir};
use sutda_rules::GameInfo;

use super::{ExampleTest, Language, is_of_another_game};
use crate::files::{Files, carried};

static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/js/starters");
static TYPES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/js/types");
static NODE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/js/node");

const TEST_FILE: &str = "bot.test.js";

pub(super) const JAVASCRIPT: Language = Language {
    name: "js",
    title: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    main_file: "bot.js",
    starters: &STARTERS,
    add_sdk,
    example_test: Some(ExampleTest { command: "node --test", file: Some(TEST_FILE) }),
    relatives: |_| Vec::new(),
    compiler: None,
};

pub(super) const TYPESCRIPT: Language = Language {
    name: "ts",
    title: "TypeScript",
    extensions: &["ts", "mts", "cts"],
    main_file: "bot.ts",
    add_sdk: |files, game| {
        add_sdk(files, game);
        if Language::named("ts").is_some_and(|it| it.games_own_starter(game).is_some()) {
            return;
        }
        let test = carried(&STARTERS, &format!("{}_test.js", game.interface));
        let test = test
            .replace("./bot.js", "./bot.ts")
            .replace("--test`", "--test`, on Node 22.18 or later");
        files.add(TEST_FILE, test);
    },
    example_test: Some(ExampleTest { command: "node --test  # Node 22.18 or later", file: None }),
    ..JAVASCRIPT
};

fn add_sdk(files: &mut Files, game: &GameInfo) {
    files.add("tsconfig.json", carried(&STARTERS, "tsconfig.json"));
    files.add("package.json", carried(&STARTERS, "package.json.tmpl"));
    files.add_all("sdk", &TYPES, &|path| !is_of_another_game(path, game));
    files.add_all("sdk", &NODE, &|path| path.ends_with(".js"));
    files.add("sdk/node/param.js", include_str!("../../../../guest-sdk/js/runtime/param.js"));
    files.add("sdk/node/helpers.js", include_str!("../../../../guest-sdk/js/runtime/sutda.js"));
}

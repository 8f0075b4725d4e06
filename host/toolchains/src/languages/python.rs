//! Python, which needs no toolchain.

use include_dir::{Dir, include_dir};
use sutda_system::shell::PerSystem;

use super::{ExampleTest, Language, is_of_another_game};

static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/python/starters");
static SDK: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/python/sutda_host");

const RUN_TESTS: &str = PerSystem {
    linux: "python3 -m unittest",
    macos: "python3 -m unittest",
    windows: "py -m unittest",
}
.here();

pub(super) const PYTHON: Language = Language {
    name: "python",
    title: "Python",
    extensions: &["py"],
    main_file: "bot.py",
    starters: &STARTERS,
    add_sdk: |files, game| {
        // Beside the bot, Python and editors find it with no setting.
        files.add_all("sutda_host", &SDK, &|path| {
            !is_of_another_game(path, game) && !path.ends_with(".pyc")
        });
    },
    example_test: Some(ExampleTest { command: RUN_TESTS, file: Some("test_bot.py") }),
    relatives: |_| Vec::new(),
    compiler: None,
};

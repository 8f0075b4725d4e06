//! The games that `game new` starts from.

use include_dir::{Dir, include_dir};
use sutda_project::GAME_FILE;

use crate::description::is_name;

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../games");

/// Their folders in `games/`, the smallest first.
pub const EXAMPLES: [&str; 4] = ["bids", "bids-in-python", "hex", "traditional-sutda"];

/// Each path and text of one of [`EXAMPLES`]. The game is called `name`, as far as a game can be.
///
/// # Panics
/// If there is no such example.
pub fn example_files(example: &str, name: &str) -> Vec<(String, String)> {
    let mut files = Vec::new();
    let mut folders = vec![GAMES.get_dir(example).expect("it is one of the examples")];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs().filter(|it| !it.path().ends_with("__pycache__")));
        for file in folder.files() {
            let path =
                Vec::from_iter(file.path().iter().skip(1).map(|it| it.to_string_lossy())).join("/");
            let text = file.contents_utf8().expect("the examples are text");
            files.push(if path == GAME_FILE {
                (path, renamed(text, name))
            } else {
                (path, text.to_owned())
            });
        }
    }
    files
}

/// Each example has its name on the first line.
fn renamed(description: &str, name: &str) -> String {
    let name = name.to_lowercase().replace([' ', '.'], "-");
    match description.split_once('\n') {
        Some((_, rest)) if is_name(&name) => format!("name = {name:?}\n{rest}"),
        _ => description.to_owned(),
    }
}

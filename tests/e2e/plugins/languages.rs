//! One world for every plug-in game, in all eight languages.

use serde_json::{Value, json};

use super::write_game;
use crate::common::{Workdir, log_of};

fn awkward() -> Value {
    json!({"text": "é \"섯다\" \\ / 😀", "fraction": -2.5, "large": 9_007_199_254_740_991_u64,
        "list": [{}, [7]], "yes": true, "없음": null})
}

fn with_awkward_game() -> Workdir {
    let dir = Workdir::new();
    let view = json!({"control": "\n\t\u{0}\u{1f}", "legal": [awkward()]});
    let start = format!("const start = () => ({{ ask: [{view}] }});");
    write_game(&dir, "[1, 1]", &start, "const next = () => ({ scores: [0] });");
    dir
}

fn record_of(dir: &Workdir, bot: &str) -> Value {
    let record = dir.json(&format!("play {bot} --game g"));
    assert_eq!(record["rounds"][0]["moves"][0], awkward(), "{bot}: {}", record["players"]);
    record
}

#[test]
fn each_starter_returns_a_legal_move_unharmed() {
    let dir = with_awkward_game();
    for language in ["js", "ts", "python", "rust", "c", "cpp", "go", "java"] {
        dir.run(&format!("new {language} --lang {language} --game g")).ok();
        if ["js", "ts", "python"].contains(&language) {
            record_of(&dir, language);
        } else if dir.build(language, "bot.wasm") {
            record_of(&dir, "bot.wasm");
        }
    }
}

#[test]
fn the_sdks_own_readers_find_each_kind_of_value() {
    let dir = with_awkward_game();
    for source in ["reader.cpp", "Reader.java"] {
        if dir.copy(&format!("tests/bots/plugin/{source}")).build(source, "bot.wasm") {
            let log = log_of(&record_of(&dir, "bot.wasm"), 0);
            assert_eq!(log, ["é \"섯다\" \\ / 😀|-2.5|7|true|true|없음"], "{source}");
        }
    }
}

#[test]
fn a_bot_of_another_game_is_refused_by_name() {
    let dir = with_awkward_game();
    dir.copy("bots/sutda/odds.js").copy("bots/sutda/built-in/level1.wasm");
    for bot in ["odds.js", "level1.wasm"] {
        dir.run(&format!("play {bot} --game g")).fails(1, &["Sutda"]);
    }
    dir.run("play g/bots/one.js level1").fails(1, &["--game"]);
}

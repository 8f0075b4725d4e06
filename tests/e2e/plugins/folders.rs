//! A game's files, and the copies that runs keep.

use std::fs;

use super::{SCORES_MOVES, playing, with_game};
use crate::common::{Workdir, assert_has, column};

#[test]
fn a_run_opens_with_the_folder_gone_and_a_changed_game_is_other_conditions() {
    let dir = Workdir::new();
    dir.run("game new g").ok();
    // Reading takes off one of these marks, so a copy that was packed again would differ.
    dir.write("g/rules.md", "\u{feff}\u{feff}# Bids");
    let line = "match random matcher --game g --games 4 --seed 7 --out run";
    dir.run(line).ok();
    let record = dir.json("replay run --number 1");
    dir.write("game.json", record.to_string());
    dir.run("replay game.json --verify random matcher --game g").ok();

    dir.write("g/referee.js", dir.read("g/referee.js").replace("+= prize", "+= 1"));
    dir.run(line).fails(1, &["the version"]);
    dir.run("replay game.json --verify random matcher --game g").fails(2, &["as it was then"]);

    fs::remove_dir_all(dir.path("g")).unwrap();
    assert_eq!(dir.json("replay run --number 1"), record);
    assert_has(dir.run("replay game.json").ok(), &["The first prize is"]);
    fs::remove_dir_all(dir.path("run/bots")).unwrap();
    let rebuilt = dir.json("replay run --number 1");
    assert_eq!(rebuilt["rounds"], record["rounds"]);
    assert_eq!(column(&rebuilt["players"], "score"), column(&record["players"], "score"));
}

#[test]
fn the_hash_ignores_where_the_game_lies_and_what_the_system_leaves_in_it() {
    let dir = with_game(SCORES_MOVES);
    let hash = |game: &str| dir.json(&format!("play one two --game {game}"))["game_sha256"].clone();
    let first = hash("g");
    assert!(first.is_string());
    fs::rename(dir.path("g"), dir.path("sutda")).unwrap();
    dir.write("sutda/.DS_Store", "x").write("sutda/bots/._one.js", "x");
    dir.write("sutda/.git/HEAD", "x").write("sutda/notes.txt", "x");
    assert_eq!([hash("./sutda/"), hash("sutda/game.toml")], [first.clone(), first.clone()]);
    dir.write("sutda/rules.md", "# Changed");
    assert_ne!(hash("./sutda"), first);
}

#[test]
fn settings_reach_the_referee_with_their_types() {
    let dir = with_game("");
    let settings = "[settings]\nmax-bet = { default = 3, max = 9 }\njokers = false\ndeck = { default = 'b', choices = ['a', 'b'] }";
    dir.write("g/game.toml", format!("\u{feff}name = 'g'\r\nseats = 2\r\n{settings}"));
    let start =
        "const start = ({ settings }) => ({ ask: [0, 0], show: JSON.stringify(settings) });";
    dir.write("g/referee.js", format!("{start}\n{SCORES_MOVES}"));
    dir.write("far/contest.toml", "game = '../g'\n[settings]\njokers = true");
    let record = dir.json("play one two --config far/contest.toml --set max-bet=9");
    assert_eq!(record["rounds"][0]["opening"]["text"], r#"{"deck":"b","jokers":true,"max-bet":9}"#);
    dir.run("play one two --game g --set max-bet=10").fails(2, &["max-bet", "0 to 9"]);
}

#[test]
fn a_mistake_in_the_folder_is_named() {
    for (file, content, saying) in [
        ("game.toml", "name = 'g'\nseats = [2, 17]", "game.toml:2: seats must be"),
        ("game.toml", "name = 'g'\nseat = 2", "game.toml:2: there is no key \"seat\""),
        ("game.toml", "name = “g”", "straight quotes"),
        ("game.toml", "name = 'sutda'\nseats = 2", "That name is taken"),
        ("game.toml", "name = 'g'\nseats = 2\nsparring-partners = ['three']", "[\"one\", \"two\"]"),
        (
            "game.toml",
            "name = 'g'\nseats = 2\n[settings]\nodds = 0.5",
            "game.toml:4: odds must have whole",
        ),
        ("referee.py", "def start(setup): pass", "referee.py"),
        ("bots/7.js", "function act() {}", "a built-in cannot be called \"7\""),
    ] {
        let dir = with_game(SCORES_MOVES);
        dir.write(&format!("g/{file}"), content).run("play one two --game g").fails(2, &[saying]);
    }
    let dir = with_game(SCORES_MOVES);
    dir.run("game new g").fails(1, &["never overwritten"]);
    fs::remove_file(dir.path("g/rules.md")).unwrap();
    assert_has(&dir.run("game check g").stderr, &["rules.md"]);
}

#[test]
fn a_search_for_entrants_passes_over_a_game_but_not_a_bot_with_a_game_toml() {
    let dir = with_game(SCORES_MOVES);
    dir.write("ana/bot.js", playing("5")).write("ana/game.toml", "");
    let summary = dir.json("tournament . one --game g --games 2");
    assert_eq!(column(&summary["players"], "name"), ["ana", "one"]);
}

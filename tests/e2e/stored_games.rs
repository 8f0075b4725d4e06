//! A stored game is shown as it went, or not at all.

use serde_json::Value;

use crate::common::arena::Server;
use crate::common::{Workdir, assert_has, column};

const TALKER: &str =
    "function onTurnStart(d) { print('hm'); return sutda.raise(d, Math.random() * 9); }";

fn played() -> (Workdir, Value) {
    let dir = Workdir::new();
    dir.write("talker.js", TALKER).run("match talker.js level2 --games 2 --seed 7 --out run").ok();
    let record = dir.json("replay run --number 1");
    (dir, record)
}

#[test]
fn a_folder_shows_a_game_whose_bot_is_changed_or_gone_and_says_what_is_missing() {
    let (dir, whole) = played();
    assert!(whole["from_moves"].is_null() && whole["players"][0]["log"][0]["text"] == "hm");
    let kept = format!("run/bots/{}", whole["players"][0]["sha256"].as_str().unwrap());
    let assert_rebuilt = |cause| {
        let ran = dir.run("replay run --number 1 --json");
        assert_has(&ran.stderr, &["from its stored moves", cause]);
        assert_eq!(
            (&ran.json()["rounds"], &ran.json()["from_moves"]),
            (&whole["rounds"], &true.into())
        );
        dir.write("rebuilt.json", ran.stdout);
    };
    dir.write(&kept, TALKER.replace("hm", "forged"));
    assert_rebuilt("the kept file of talker has been changed");
    std::fs::remove_file(dir.path(&kept)).unwrap();
    assert_rebuilt(&kept);
    assert_has(
        dir.run("replay rebuilt.json --verify talker.js").ok(),
        &["rounds, fuel and result"],
    );
}

#[test]
fn altered_moves_results_or_seeds_are_refused() {
    let (dir, whole) = played();
    let journal = dir.read("run/games.jsonl");
    let moves_start = journal.find(r#""moves":""#).unwrap() + 20;
    let mut bet = journal.clone().into_bytes();
    bet[moves_start] = if bet[moves_start] == b'A' { b'B' } else { b'A' };
    let score = format!("[{},", whole["players"][0]["score"]);
    let changes = [
        ("run/games.jsonl", String::from_utf8(bet).unwrap()),
        ("run/games.jsonl", journal.replacen(&score, "[12345,", 1)),
        ("run/run.json", dir.read("run/run.json").replace(r#""seed": "7""#, r#""seed": "8""#)),
    ];
    for (file, changed) in changes {
        let original = dir.read(file);
        dir.write(file, changed)
            .run("replay run --number 1")
            .fails(1, &["game 1 cannot be shown", "damaged"]);
        dir.write(file, original);
    }
}

#[test]
fn damaged_moves_cost_no_result_and_can_be_mended() {
    let (dir, whole) = played();
    dir.write(
        "run/games.jsonl",
        dir.read("run/games.jsonl").replacen(r#""moves":""#, r#""moves":"?"#, 1),
    );
    let damaged = dir.read("run/games.jsonl");
    let resumed = dir.run("match talker.js level2 --games 2 --seed 7 --out run");
    assert_has(&resumed.stderr, &["2 games came from the folder"]);
    dir.run("replay run --number 1").fails(1, &["damaged", "--keep-moves"]);
    assert_eq!(dir.run("replay run --keep-moves").ok(), "Added the moves of 1 game.\n");
    assert_eq!(dir.json("replay run --number 1"), whole);
    dir.write("run/games.jsonl", dir.read("run/games.jsonl") + damaged.lines().next().unwrap());
    assert_eq!(dir.json("replay run --number 1"), whole);
}

#[test]
fn a_journal_that_an_editor_saved_is_read_or_left_alone() {
    let (dir, whole) = played();
    let journal = format!("\u{feff}{}", dir.read("run/games.jsonl").replace('\n', "\r\n"));
    assert_eq!(dir.write("run/games.jsonl", &journal).json("replay run --number 1"), whole);
    let torn =
        dir.write("run/games.jsonl", format!("{journal}{{\"ser")).run("replay run --keep-moves");
    assert_has(&torn.stderr, &["1 line of games.jsonl cannot be read", "line 3"]);

    let utf16: Vec<u8> = journal.encode_utf16().flat_map(u16::to_le_bytes).collect();
    dir.write("run/games.jsonl", &utf16);
    for line in [
        "replay run --number 1",
        "replay run --keep-moves",
        "match talker.js level2 --games 2 --seed 7 --out run",
    ] {
        dir.run(line).fails(1, &["UTF-16"]);
    }
    assert_eq!(std::fs::read(dir.path("run/games.jsonl")).unwrap(), utf16);
}

#[test]
fn a_game_without_moves_is_refused_if_only_its_faults_differ() {
    let dir = Workdir::with_stored("1-fuel");
    dir.write(
        "run/games.jsonl",
        dir.read("run/games.jsonl").replace(r#""round":2,"#, r#""round":1,"#),
    );
    dir.run("replay run --number 2").fails(1, &["cannot be shown", "goes differently"]);
    let added = dir.run("replay run --keep-moves");
    added.fails(1, &["moves of 1 game, such as game 2: it goes differently"]);
    assert_has(&added.stdout, &["Added the moves of 7 games"]);
}

#[test]
fn an_arena_shows_a_game_whose_third_player_was_removed_and_hides_others_messages() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "--ladder-games 6 --set numfield.turns=5 --jobs 0");
    let token = arena.register("alice");
    let submit = |name: &str, turn: &str| {
        let code = format!("function initial_turn() {{ return 2 }} function turn() {{ {turn} }}");
        let route = format!("POST /api/bots?game=numfield&name={name}&file={name}.js");
        arena.as_user(&token, &route, code).json(201)["id"].clone()
    };
    let [_, gone, _] =
        [submit("a", "return 1"), submit("b", "return 3"), submit("c", "throw 'secret'")];
    drop(arena);
    let arena = Server::start(&dir, "--ladder-games 6 --set numfield.turns=5");
    arena.settled("numfield");
    let export = dir.run("admin export").json();
    let is_of_three = |game: &&Value| game["scores"].as_array().unwrap().len() == 3;
    let game = export["games"].as_array().unwrap().iter().find(is_of_three).unwrap();
    let route = format!("GET /api/games/{}", game["id"].as_str().unwrap());
    let whole = arena.as_user(&token, &route, "").json(200);

    dir.run(&format!("admin remove-bot {gone}")).ok();
    let owners = arena.as_user(&token, &route, "");
    let rebuilt = owners.json(200);
    assert_eq!((&rebuilt["rounds"], &rebuilt["from_moves"]), (&whole["rounds"], &true.into()));
    assert!(column(&rebuilt["players"], "name").contains(&"a removed bot".into()));
    let strangers = arena.send(&route, &[], "");
    assert_eq!(strangers.json(200)["rounds"], whole["rounds"]);
    assert!(owners.text.contains("secret") && !strangers.text.contains("secret"));
}

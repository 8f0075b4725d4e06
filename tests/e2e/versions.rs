//! A bot's versions on the ladder: submitting them, their ratings and finding their games.

use std::fs;

use serde_json::{Value, json};

use crate::arena::{ODDS, export};
use crate::common::arena::Server;
use crate::common::postgres::on_both_databases;
use crate::common::{CALLER, Workdir, assert_has, column, repo, wasm};

on_both_databases!(
    a_careful_submission_replaces_only_what_it_expects,
    each_version_keeps_its_own_rating,
    every_game_is_found_under_its_result_and_opponent,
);

fn a_careful_submission_replaces_only_what_it_expects(dir: &Workdir, database: &str) {
    let arena = Server::start(dir, &format!("{database} --jobs 0"));
    let token = arena.register("alice");
    let submit = |replaces: u32, code: &str| {
        arena.as_user(&token, &format!("POST /api/bots?name=mine&replaces={replaces}"), code)
    };
    let id = submit(0, CALLER).json(201)["id"].clone();
    let again = submit(0, CALLER).json(200);
    assert_eq!((&again["version"], &again["unchanged"]), (&json!(1), &json!(true)));
    assert_eq!(
        submit(0, ODDS).json(409)["existing"],
        json!({"id": id, "name": "mine", "version": 1})
    );
    assert_eq!(submit(1, ODDS).json(201)["version"], 2);
    submit(1, CALLER).refuses(409, "at version 2");
    assert_eq!(arena.as_user(&token, "POST /api/bots?name=mine", ODDS).json(201)["version"], 3);
}

fn each_version_keeps_its_own_rating(dir: &Workdir, database: &str) {
    let arena = Server::start(dir, &format!("{database} --ladder-games 20"));
    let token = arena.register("alice");
    arena.submit(&token, "rival.js", CALLER);
    let id = arena.submit(&token, "mine.js", ODDS);
    let first = arena.settled("sutda")["players"][0].clone();
    assert!(first["id"] == id && first["elo"].as_f64().unwrap() > 0.0);
    arena.submit(&token, "mine.js", "function onTurnStart() { return sutda.die(); }");
    let second = arena.settled("sutda")["players"][1].clone();
    assert!(second["id"] == id && second["elo"].as_f64().unwrap() < 0.0);

    let page = |query: &str| arena.get(&format!("/api/bots/{id}{query}"));
    assert_eq!((&page("?version=1")["standing"], &page("")["standing"]), (&first, &second));
    let standings = Value::from(column(&page("")["versions"], "standing"));
    assert_eq!(column(&standings, "elo"), [second["elo"].clone(), first["elo"].clone()]);
}

/// At a table of three, where the result against one opponent is not the result of the game.
fn every_game_is_found_under_its_result_and_opponent(dir: &Workdir, database: &str) {
    let arena = Server::start(dir, &format!("{database} --ladder-games 90 --set numfield.turns=2"));
    let token = arena.register("alice");
    let fickle = "const turn = () => Math.random() < 0.1 ? -1 : Math.floor(Math.random() * 3), initial_turn = turn;";
    let [me, rival, _] = ["a", "b", "c"].map(|name| {
        let route = format!("POST /api/bots?game=numfield&name={name}");
        arena.as_user(&token, &route, fickle).json(201)["id"].clone()
    });
    arena.settled("numfield");
    let exported = export(dir, database);
    // The first two may have played by themselves before the third came.
    let has = |game: &Value, bot: &Value| column(&game["players"], "bot").contains(bot);
    let all = exported["games"].as_array().unwrap().iter();
    let stored: Vec<_> = all.filter(|game| has(game, &me)).collect();
    let seat = |game: &Value, bot: &Value| {
        column(&game["players"], "bot").iter().position(|id| id == bot).unwrap()
    };
    let score = |game: &Value, seat: usize| game["scores"][seat].as_i64().unwrap();
    let expected = |is_wanted: &dyn Fn(&Value) -> bool| -> Vec<Value> {
        stored.iter().rev().filter(|game| is_wanted(game)).map(|game| game["id"].clone()).collect()
    };
    let found = |filters: &str| -> Vec<Value> {
        let page = |number| arena.get(&format!("/api/bots/{me}/games?{filters}&page={number}"));
        (1..=page(1)["pages"].as_u64().unwrap())
            .flat_map(|number| column(&page(number)["games"], "id"))
            .collect()
    };

    assert!(stored.len() >= 90);
    assert_eq!(found("version=1"), expected(&|_| true));
    let record = arena.get(&format!("/api/bots/{me}/opponents"));
    let record =
        record["opponents"].as_array().unwrap().iter().find(|line| line["id"] == rival).unwrap();
    for (result, count, sign) in [("won", "wins", 1), ("drawn", "draws", 0), ("lost", "losses", -1)]
    {
        let lead = |game: &Value, other: usize| score(game, seat(game, &me)) - score(game, other);
        let overall = expected(&|game| {
            let seats = game["scores"].as_array().unwrap().len();
            let others = (0..seats).filter(|&other| other != seat(game, &me));
            others.map(|other| lead(game, other)).min().unwrap().signum() == sign
        });
        assert_eq!(found(&format!("result={result}")), overall);
        let against_rival =
            expected(&|game| has(game, &rival) && lead(game, seat(game, &rival)).signum() == sign);
        assert_eq!(found(&format!("result={result}&opponent={rival}")), against_rival);
        assert_eq!(record[count], against_rival.len());
    }
    let faulted =
        expected(&|game| column(&game["faults"], "seat").contains(&seat(game, &me).into()));
    assert!(!faulted.is_empty() && found("result=faulted") == faulted);
    assert_eq!(found("opponent=999999"), [] as [Value; 0]);

    let games = |query: &str| arena.send(&format!("GET /api/bots/{me}/games?{query}"), &[], "");
    assert_eq!(games("page=999").json(200)["games"], json!([]));
    games("page=0").refuses(400, "page");
    games("result=fled").refuses(400, "faulted");
    games("version=7").refuses(404, "no such version");
    arena.send("GET /api/bots/abc/games", &[], "").refuses(400, "must be a number");
}

#[test]
fn a_bot_that_cannot_start_is_not_entered() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "--startup-fuel 50M");
    let token = arena.register("alice");
    let submit = |body: &[u8]| arena.as_user(&token, "POST /api/bots?name=mine", body);
    let refused = submit(format!("{CALLER}\nnull.x;").as_bytes());
    refused.refuses(422, "fails at start-up, before any hook is called: TypeError");
    assert_eq!(refused.json(422)["line"], 3);
    submit(&wasm::bot(include_str!("../bots/wasm/loop-in-start.wat")))
        .refuses(422, "fuel for start-up");
    assert_eq!(arena.get("/api/leaderboard")["players"], json!([]));
}

#[test]
fn practice_can_meet_a_version_that_has_been_replaced() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "");
    let token = arena.register("alice");
    let id = arena.submit(&token, "rival.js", ODDS);
    let play = |against: &str| {
        arena.send(&format!("POST /api/practice/game?seed=7&against={against}"), &[], CALLER)
    };
    let first = play(&id.to_string()).json(200);
    arena.submit(&token, "rival.js", CALLER);
    assert_eq!(play(first["opponents"][0]["against"].as_str().unwrap()).json(200), first);
    assert_ne!(play(&id.to_string()).json(200)["record"]["rounds"], first["record"]["rounds"]);
    play(&format!("{id}:3")).refuses(404, "no such version");
}

#[test]
fn no_refusal_sends_a_visitor_to_a_command_line() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "");
    let numfield = fs::read(repo("bots/numfield/built-in/const1.wasm")).unwrap();
    let cases: [(&str, &[u8], &str); 7] = [
        ("a.js", b"", "starter"),
        ("a.js", b"function findWord() {}", "Choose Combo"),
        ("a.wasm", &numfield, "Choose Numfield"),
        ("a.cpp", b"int main() {}", "upload the .wasm"),
        ("a.wasm", b"let text;", "name it .js"),
        ("a.wasm", b"\x01\0\x02\0", "upload the .wasm"),
        ("a.wasm", b"\0asm\x01\0\0\0", "wit/sutda.wit"),
    ];
    for (file, body, cure) in cases {
        let answer =
            arena.send(&format!("POST /api/practice/game?file={file}"), &[], body).json(422);
        let error = answer["error"].as_str().unwrap();
        assert_has(error, &[cure]);
        assert!(!error.contains("sutda-host ") && !error.contains("--"), "{error}");
    }
}

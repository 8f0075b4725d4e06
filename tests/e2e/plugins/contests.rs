//! A plug-in game on an arena.

use std::fs;

use serde_json::{Value, json};

use super::{ASKS_ALL, FRAIL, SCORES_MOVES, playing, with_game, write_game};
use crate::common::arena::{Server, create_contest, join_code_in, logged};
use crate::common::postgres::{Postgres, on_both_databases};
use crate::common::{Ran, Workdir, assert_has, column, wait_until};

const CUP: &str = "game = 'g'\nmarks = ['one']\nfinal-games = 8\n";

#[test]
fn a_worker_with_only_the_database_plays_it_and_a_strange_move_stops_nothing() {
    let Some(postgres) = Postgres::start() else { return };
    let (dir, database) = (with_game(FRAIL), format!("--database {}", postgres.url()));
    let arena = Server::start(&dir, &format!("{database} --jobs 0"));
    create_contest(&dir, &database, "cup", CUP);
    fs::remove_dir_all(dir.path("g")).unwrap();
    let token = arena.register("alice");
    let five = arena.enter(&token, "cup", "five.js", playing("5")).json(201);
    arena.enter(&token, "cup", "strange.js", playing("'x'")).json(201);
    dir.run(&format!("admin contest deadline cup now {database}")).ok();

    let elsewhere = Workdir::new();
    let _worker = logged(&elsewhere, &format!("worker {database} --jobs 1"));
    let board = arena.settled_contest("", "cup", "final");
    assert_eq!(column(&board["players"], "name"), ["five"]);
    assert_eq!(column(&board["players"], "games"), [8]);
    assert_has(board["withdrawn"][0]["reason"].as_str().unwrap(), &["the referee fails on"]);
    let games = arena.get(&format!("/api/bots/{}/games?result=won", five["id"]));
    let record = arena.get(&format!("/api/games/{}", games["games"][0]["id"].as_str().unwrap()));
    assert!(record["rounds"][0]["moves"].as_array().unwrap().contains(&json!(5)), "{record}");
}

#[test]
fn an_entrant_gets_the_game_by_joining_and_a_stranger_does_not() {
    let dir = with_game(SCORES_MOVES);
    let arena = Server::start(&dir, "--data data --ladder-games 8");
    let said = create_contest(&dir, "--data data", "cup", &format!("join = 'code'\n{CUP}"));
    let (home, token) = (Workdir::new(), arena.register("alice"));
    for file in ["game", "rules.md"] {
        let route = format!("GET /api/contests/cup/{file}");
        assert_eq!(
            [arena.send(&route, &[], "").status, arena.as_user(&token, &route, "").status],
            [401, 403]
        );
    }

    let run = |line: &str| {
        let mut command = home.command(line.split(' '));
        Ran::of(command.env("SUTDA_HOST_ARENA", &arena.url).env("SUTDA_HOST_TOKEN", &token))
    };
    run(&format!("join {}", join_code_in(&said))).ok();
    run("new mine").ok();
    assert_eq!(home.read("mine/rules.md"), "# G");
    let hash = &dir.json("play one two --game g")["game_sha256"];
    assert_eq!(home.json("play mine two")["game_sha256"], *hash);
    assert_has(run("submit mine --contest cup").ok(), &["Rank 1 of 1"]);
    let fetched = run("fetch mine --contest cup --limit 1");
    let study = fetched.ok().lines().find_map(|line| line.strip_prefix("  sutda-host ")).unwrap();
    assert_has(run(&study.replace("BOT", "mine")).ok(), &["where alice/mine sat"]);
}

#[test]
fn a_broken_game_is_refused_and_a_rare_failure_is_told_to_the_organiser_alone() {
    let dir = with_game("function next() { throw new Error('always'); }");
    let arena = Server::start(&dir, "--data data --ladder-games 2");
    let create = "admin contest create cup --config cup.toml --data data";
    dir.write("cup.toml", CUP.replace("8", "60")).run(create).fails(1, &["always", "referee.js:2"]);

    // The one deal that is tried at creation is not among those that fail.
    let rare = "function next(scores) { if (Math.random() > 0.5) throw new Error('rare'); return { scores }; }";
    write_game(&dir, "[2, 2]", ASKS_ALL, rare);
    dir.run(create).ok();
    let five = arena.enter(&arena.register("alice"), "cup", "five.js", playing("5")).json(201);
    dir.run("admin contest deadline cup now --data data").ok();
    let board = arena.settled_contest("", "cup", "final");
    assert!(board["players"][0]["elo"].as_f64().unwrap() > 0.0, "{board}");
    assert_eq!(board["withdrawn"], json!([]));
    let organiser = arena.organiser(&dir, "--data data");
    let told = arena.as_user(&organiser, "GET /api/organiser/contests/cup", "").text;
    assert_has(&told, &["its referee has failed in", "rare (referee.js:2)"]);
    let public = arena.get(&format!("/api/bots/{}/games", five["id"])).to_string();
    assert!(public.contains("the referee failed") && !public.contains("rare"), "{public}");
}

fn a_mended_game_keeps_the_entries_and_the_old_games_and_starts_the_ladder_afresh(
    dir: &Workdir,
    database: &str,
) {
    write_game(dir, "[2, 2]", ASKS_ALL, SCORES_MOVES);
    let arena = Server::start(dir, &format!("{database} --ladder-games 8"));
    create_contest(dir, database, "cup", CUP);
    let five = arena.enter(&arena.register("alice"), "cup", "five.js", playing("5")).json(201);
    let elo = |board: &Value| board["players"][0]["elo"].as_f64().unwrap();
    assert!(elo(&arena.settled_contest("", "cup", "ladder")) > 0.0);
    let games = arena.get(&format!("/api/bots/{}/games", five["id"]));
    let old_game = format!("/api/games/{}", games["games"][0]["id"].as_str().unwrap());
    let record = arena.get(&old_game);

    write_game(dir, "[2, 2]", ASKS_ALL, &SCORES_MOVES.replace("? it", "? -it"));
    let update = format!("admin contest update cup --config new.toml {database}");
    dir.run(&update).ok();
    let board = wait_until("the new ladder is played", || {
        Some(arena.settled_contest("", "cup", "ladder")).filter(|board| elo(board) < 0.0)
    });
    assert_eq!(column(&board["players"], "games"), [8]);
    assert_eq!(arena.get(&old_game), record);

    dir.write("g/game.toml", "name = 'g'\nseats = 2\nsettings.more = 1");
    dir.run(&update).fails(1, &["has entries"]);
    dir.run(&format!("admin contest remove cup --with-entries {database}")).ok();
}

on_both_databases!(a_mended_game_keeps_the_entries_and_the_old_games_and_starts_the_ladder_afresh);

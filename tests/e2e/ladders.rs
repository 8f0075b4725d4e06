//! A ladder loses no game, and no one bot holds it up.

use std::fs;
use std::time::Duration;

use serde_json::{Value, json};

use crate::common::arena::Server;
use crate::common::postgres::on_both_databases;
use crate::common::{CALLER, Desk, assert_has, column, repo, wait_until, wasm};

on_both_databases!(
    a_newcomer_plays_while_a_slow_bot_is_still_in_its_first_game,
    a_resubmission_at_a_full_table_leaves_the_others_rated,
    a_bot_past_its_budget_is_withdrawn_until_it_is_reinstated,
);

fn player(arena: &Server, name: &str) -> Value {
    let board = arena.get("/api/leaderboard");
    board["players"]
        .as_array()
        .unwrap()
        .iter()
        .find(|player| player["name"] == name)
        .unwrap()
        .clone()
}

fn a_newcomer_plays_while_a_slow_bot_is_still_in_its_first_game(desk: &Desk, database: &str) {
    let arena = Server::start(
        desk,
        &format!("{database} --jobs 1 --ladder-games 40 --fuel 100000B --game-time 9000"),
    );
    let token = arena.register("alice");
    arena.submit(&token, "slow.js", "function onTurnStart() { for (;;); }");
    for name in ["first", "second", "newcomer"] {
        arena.submit(&token, &format!("{name}.js"), CALLER);
        if name != "first" {
            wait_until("it has games", || {
                (player(&arena, name)["games"].as_u64() >= Some(20)).then_some(())
            });
        }
    }
    assert_eq!(player(&arena, "slow")["games"], 0);
}

fn a_resubmission_at_a_full_table_leaves_the_others_rated(desk: &Desk, database: &str) {
    let flags = format!("{database} --ladder-games 12 --set numfield.turns=10");
    let arena = Server::start(desk, &flags);
    let token = arena.register("alice");
    let submit = |arena: &Server, name: &str| {
        let file = fs::read(repo(&format!("bots/numfield/built-in/{name}.wasm"))).unwrap();
        arena.as_user(&token, &format!("POST /api/bots?game=numfield&name={name}"), file).json(201);
    };
    for name in ["const1", "const2", "strat23", "nihilist", "shark5", "shark6"] {
        submit(&arena, name);
    }
    arena.settled("numfield");
    drop(arena);

    let idle = Server::start(desk, &format!("{flags} --jobs 0"));
    submit(&idle, "const1");
    let export = desk.run(&format!("admin export {database}")).json();
    let players = &export["ladders"]["numfield"]["players"];
    let is_rated: Vec<_> = column(players, "rank").iter().map(Value::is_number).collect();
    assert_eq!(
        (is_rated, &players[5]["name"]),
        (vec![true, true, true, true, true, false], &json!("const1"))
    );
    assert!(column(players, "games")[..5].iter().all(|games| games.as_u64() >= Some(12)));
}

fn a_bot_past_its_budget_is_withdrawn_until_it_is_reinstated(desk: &Desk, database: &str) {
    let flags = format!("{database} --ladder-games 40 --set rounds=10");
    let arena = Server::start(desk, &format!("{flags} --cpu-budget 0.2"));
    let token = arena.register("alice");
    let slow = arena.submit(&token, "slow.wasm", wasm::thinker(90_000_000));
    let quick = ["a.wasm", "b.wasm"].map(|file| arena.submit(&token, file, wasm::bot("")));
    assert_eq!(column(&arena.settled("sutda")["players"], "name"), ["a", "b"]);
    let why = &arena.get(&format!("/api/bots/{slow}"))["versions"][0]["withdrawal"];
    assert_has(why.as_str().unwrap(), &["s of CPU time in", "its budget was 0.2 s"]);
    drop(arena);

    let arena = Server::start(desk, &flags);
    desk.run(&format!("admin reinstate {} {database}", quick[0]))
        .fails(1, &["alice/a is not withdrawn"]);
    desk.run(&format!("admin reinstate {slow} {database}")).ok();
    arena.settled("sutda");
    assert!(player(&arena, "slow")["games"].as_u64() >= Some(40));
}

#[test]
fn a_final_is_whole_however_often_the_server_is_killed() {
    let desk = Desk::new();
    let flags = "--set rounds=30";
    let arena = Server::start(&desk, &format!("{flags} --jobs 0"));
    let token = arena.register("alice");
    for file in ["a.wasm", "b.wasm", "c.wasm"] {
        arena.submit(&token, file, wasm::thinker(90_000_000));
    }
    desk.run("admin deadline now --games 4").ok();
    drop(arena);
    for _ in 0..5 {
        let _doomed = Server::start(&desk, flags);
        std::thread::sleep(Duration::from_millis(400));
    }
    let board = Server::start(&desk, flags).settled("sutda");
    assert_eq!(column(&board["players"], "games"), [8, 8, 8]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_submission_that_arrived_in_time_plays_in_the_final() {
    use rustix::process::{Signal, kill_process};

    let desk = Desk::new();
    let mut serve = desk.command("serve --listen 127.0.0.1:0 --ladder-games 2".split(' '));
    let arena =
        Server::of(&desk, crate::common::arena::log_to(&desk, serve.env("SUTDA_HOST_CACHE", "")));
    let token = arena.register("alice");
    for file in ["a.wasm", "b.wasm"] {
        arena.submit(&token, file, wasm::bot(""));
    }
    arena.settled("sutda");
    std::thread::scope(|scope| {
        let submission = scope.spawn(|| arena.submit(&token, "late.wasm", wasm::bulky(0)));
        let compile = wait_until("it compiles", || arena.process.children().pop());
        kill_process(compile, Signal::STOP).unwrap();
        std::thread::sleep(Duration::from_secs(1));
        desk.run("admin deadline now --games 2").ok();
        let too_late = arena.as_user(&token, "POST /api/bots?name=x", CALLER);
        std::thread::sleep(Duration::from_secs(1));
        let meanwhile = arena.get("/api/leaderboard");
        kill_process(compile, Signal::CONT).unwrap();
        submission.join().unwrap();
        too_late.refuses(403, "deadline");
        assert_eq!((&meanwhile["stage"], &meanwhile["settled"]), (&json!("final"), &json!(false)));
    });
    assert_eq!(column(&arena.settled("sutda")["players"], "games"), [4, 4, 4]);
}

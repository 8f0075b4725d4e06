//! A ladder loses no game, and no one bot holds it up.

use std::fs;
use std::time::Duration;

use serde_json::{Value, json};

use crate::common::arena::Server;
use crate::common::postgres::on_both_databases;
use crate::common::{CALLER, Workdir, assert_has, column, repo, wait_until, wasm};

on_both_databases!(
    newcomers_play_while_slow_bots_are_still_in_their_first_games,
    a_resubmission_or_a_removal_at_a_full_table_leaves_the_others_rated,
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

fn newcomers_play_while_slow_bots_are_still_in_their_first_games(dir: &Workdir, database: &str) {
    let flags = "--jobs 1 --ladder-games 40 --fuel 100000B --game-time 9000";
    let arena = Server::start(dir, &format!("{database} {flags}"));
    let endless = "function onTurnStart() { for (;;); }";
    let [alice, bob] = ["alice", "bob"].map(|name| arena.register(name));
    let plays = |name: &str| {
        arena.submit(&alice, &format!("{name}.js"), CALLER);
        wait_until(name, || (player(&arena, name)["games"].as_u64() >= Some(20)).then_some(()));
    };
    arena.submit(&bob, "slow.js", endless);
    arena.submit(&alice, "first.js", CALLER);
    plays("second");
    for rival in ["carol", "dave", "erin", "frank"] {
        arena.submit(&arena.register(rival), &format!("{rival}.js"), endless);
    }
    plays("behind-many");
    for _ in 0..8 {
        arena.submit(&bob, "slow.js", endless);
        std::thread::sleep(Duration::from_millis(400));
    }
    plays("behind-old-versions");
    assert_eq!(player(&arena, "slow")["games"], 0);
}

#[test]
fn a_rivals_new_versions_use_up_no_budget() {
    let dir = Workdir::new();
    let (thinker, idler) = (wasm::thinker(90_000_000), wasm::bot(""));
    let flags = "--ladder-games 10 --set rounds=4";
    let timed = Server::start(&dir, flags);
    let token = timed.register("alice");
    timed.submit(&token, "thinker.wasm", thinker);
    timed.submit(&token, "rival.wasm", &idler);
    timed.settled("sutda");
    let three_ladders = 3.0 * timed.process.game_time();
    drop(timed);

    let arena = Server::start(&dir, &format!("{flags} --cpu-budget {three_ladders}"));
    for _ in 0..7 {
        arena.submit(&token, "rival.wasm", &idler);
        assert_eq!(column(&arena.settled("sutda")["players"], "games"), [10, 10]);
    }
}

fn a_resubmission_or_a_removal_at_a_full_table_leaves_the_others_rated(
    dir: &Workdir,
    database: &str,
) {
    let flags = format!("{database} --ladder-games 12 --set numfield.turns=10");
    let arena = Server::start(dir, &flags);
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

    let idle = Server::start(dir, &format!("{flags} --jobs 0"));
    submit(&idle, "const1");
    let export = dir.run(&format!("admin export {database}")).json();
    let players = &export["ladders"]["numfield"]["players"];
    let is_rated: Vec<_> = column(players, "rank").iter().map(Value::is_number).collect();
    assert_eq!(
        (is_rated, &players[5]["name"]),
        (vec![true, true, true, true, true, false], &json!("const1"))
    );
    assert!(column(players, "games")[..5].iter().all(|games| games.as_u64() >= Some(12)));

    // The eleventh version pushes out the one that played, and then all of them go.
    (0..10).for_each(|_| submit(&idle, "const1"));
    dir.run(&format!("admin remove-bot {} {database}", players[5]["id"])).ok();
    let after = dir.run(&format!("admin export {database}")).json();
    assert_eq!(after["ladders"]["numfield"]["players"], json!(players.as_array().unwrap()[..5]));
    let game = &idle.get(&format!("/api/bots/{}", players[0]["id"]))["games"][0];
    assert!(column(&after["games"][0]["players"], "name").contains(&json!("a removed bot")));
    assert_eq!(game["players"].as_array().unwrap().len(), 6);
    let record = idle.get(&format!("/api/games/{}", game["id"].as_str().unwrap()));
    assert_eq!(json!(column(&record["players"], "score")), game["scores"]);
    assert_eq!(record["from_moves"], true);
}

fn a_bot_past_its_budget_is_withdrawn_until_it_is_reinstated(dir: &Workdir, database: &str) {
    let flags = format!("{database} --ladder-games 12 --set rounds=60");
    let arena = Server::start(dir, &format!("{flags} --cpu-budget 0.2"));
    let token = arena.register("alice");
    let slow = arena.submit(&token, "slow.wasm", wasm::thinker(90_000_000));
    let quick = ["a.wasm", "b.wasm"].map(|file| arena.submit(&token, file, wasm::bot("")));
    assert_eq!(column(&arena.settled("sutda")["players"], "name"), ["a", "b"]);
    let why = &arena.get(&format!("/api/bots/{slow}"))["versions"][0]["withdrawal"];
    assert_has(why.as_str().unwrap(), &["s of CPU time in", "its budget was 0.2 s"]);
    let listed = json!([{"id": slow, "name": "slow", "owner": "alice", "reason": why}]);
    assert_eq!(arena.get("/api/leaderboard")["withdrawn"], listed);
    assert_eq!(
        dir.run(&format!("admin export {database}")).json()["ladders"]["sutda"]["withdrawn"],
        listed
    );
    assert_has(
        dir.run(&format!("admin deadline 2999-01-01T00:00:00Z {database}")).ok(),
        &["stay out of the final"],
    );
    drop(arena);

    let arena = Server::start(dir, &flags);
    dir.run(&format!("admin reinstate {} {database}", quick[0]))
        .fails(1, &["alice/a is not withdrawn"]);
    dir.run(&format!("admin reinstate {slow} {database}")).ok();
    arena.settled("sutda");
    assert!(player(&arena, "slow")["games"].as_u64() >= Some(12));
}

#[cfg(target_os = "linux")]
#[test]
fn a_final_is_whole_however_often_the_server_is_killed() {
    let dir = Workdir::new();
    let flags = "--set rounds=30";
    let arena = Server::start(&dir, &format!("{flags} --jobs 0"));
    let token = arena.register("alice");
    for file in ["a.wasm", "b.wasm", "c.wasm"] {
        arena.submit(&token, file, wasm::thinker(90_000_000));
    }
    dir.run("admin deadline now --games 4").ok();
    drop(arena);
    for _ in 0..5 {
        let doomed = Server::start(&dir, flags);
        wait_until("batches are begun", || (doomed.process.game_time() > 0.3).then_some(()));
        assert_eq!(doomed.get("/api/leaderboard")["settled"], false);
    }
    let board = Server::start(&dir, flags).settled("sutda");
    assert_eq!(column(&board["players"], "games"), [8, 8, 8]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_submission_that_arrived_in_time_plays_in_the_final() {
    use rustix::process::{Signal, kill_process};

    let dir = Workdir::new();
    let mut serve = dir.command("serve --listen 127.0.0.1:0 --ladder-games 2".split(' '));
    let arena =
        Server::of(&dir, crate::common::arena::log_to(&dir, serve.env("SUTDA_HOST_CACHE", "")));
    let token = arena.register("alice");
    for file in ["a.wasm", "b.wasm"] {
        arena.submit(&token, file, wasm::bot(""));
    }
    arena.settled("sutda");
    let file = wasm::bulky(0);
    let head = format!(
        "POST /api/bots?name=late HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\nContent-Length: {}\r\n\r\n",
        file.len()
    );
    let impatient = arena.raw([head.as_bytes(), &file].concat());
    let compile = wait_until("it compiles", || arena.process.children().pop());
    kill_process(compile, Signal::STOP).unwrap();
    drop(impatient);
    std::thread::sleep(Duration::from_secs(1));
    dir.run("admin deadline now --games 2").ok();
    let too_late = arena.as_user(&token, "POST /api/bots?name=x", CALLER);
    std::thread::sleep(Duration::from_secs(1));
    let meanwhile = arena.get("/api/leaderboard");
    kill_process(compile, Signal::CONT).unwrap();
    too_late.refuses(403, "deadline");
    assert_eq!((&meanwhile["stage"], &meanwhile["settled"]), (&json!("final"), &json!(false)));
    assert_eq!(column(&arena.settled("sutda")["players"], "games"), [4, 4, 4]);
}

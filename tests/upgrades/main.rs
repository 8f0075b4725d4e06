//! What users keep when a release has another runtime or other prices.
//!
//! Those releases are this very program, which is why it has its own `main`.

#[path = "../common/mod.rs"]
mod common;
mod releases;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

use crate::common::arena::{Server, logged};
use crate::common::postgres::Postgres;
use crate::common::shown::{as_first_shown, assert_rebuilt, assert_unchanged, serve_stored};
use crate::common::{CALLER, Workdir, assert_has, binary};
use crate::releases::Release;

macro_rules! trials {
    ($($test:ident),* $(,)?) => {
        vec![$(Trial::test(stringify!($test), || { $test(); Ok(()) })),*]
    };
}

fn main() -> ExitCode {
    if let Some(release) = Release::running() {
        return sutda_host::run(release.parts());
    }
    Release::install_all();
    let trials = trials![
        stored_games_are_unchanged_under_another_runtime_and_other_prices,
        games_with_moves_outlive_their_engine,
        games_without_moves_are_refused_until_they_are_given_some,
        a_server_adds_missing_moves_by_itself,
        moves_are_added_and_copied_on_postgres_too,
        a_new_runtime_does_not_touch_a_run_of_compiled_bots,
        a_run_of_scripts_stays_on_its_engine_or_is_refused,
        a_final_stays_on_its_engine_and_a_ladder_moves_on,
        batches_that_were_only_planned_move_to_the_new_engine,
        a_worker_needs_every_part_and_the_format_of_its_arena,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn stored_games_are_unchanged_under_another_runtime_and_other_prices() {
    for stored_by in ["1-fuel", "4"] {
        let mut dir = Workdir::with_stored(stored_by);
        dir.binary = Release::NewPrices.binary();
        assert_unchanged(&dir, "--data arena");

        // Played anew, the same deals do go otherwise.
        let (_, then) = &as_first_shown(&dir, "run")[0];
        let flags = format!(
            "--set rounds=8 --set money=20 --fuel 5M --seed {}",
            then["seed"].as_str().unwrap()
        );
        let anew = dir.json(&format!("play gambler.js typed.ts {flags}"));
        assert_has(anew["engine"].as_str().unwrap(), &["prices-99+javascript-99"]);
        assert_eq!(anew["rounds"][0]["cards"], then["rounds"][0]["cards"]);
        assert_ne!(anew["rounds"], then["rounds"]);
        dir.write("then.json", then.to_string())
            .run("replay then.json --verify gambler.js typed.ts")
            .ok();
    }
}

fn games_with_moves_outlive_their_engine() {
    let mut dir = Workdir::with_stored("4");
    dir.binary = Release::NothingOld.binary();
    assert_rebuilt(&dir, "--data arena");
    assert_has(
        &dir.run("replay run --number 1").stderr,
        &["stored moves", "does not have prices-1"],
    );
}

fn games_without_moves_are_refused_until_they_are_given_some() {
    let mut dir = Workdir::with_stored("1-fuel");
    dir.binary = Release::NothingOld.binary();
    dir.run("replay run --number 1").fails(1, &["without its moves", "does not have prices-1"]);
    dir.run("replay run --keep-moves").fails(1, &["could not add the moves of 8 games"]);
    dir.run("admin keep-moves --data arena").fails(1, &["could not add the moves of 8 games"]);
    let (id, _) = &as_first_shown(&dir, "arena")[0];
    let (arena, _) = serve_stored(&dir, "--data arena");
    arena.send(&format!("GET /api/games/{id}"), &[], "").refuses(409, "without its moves");
    drop(arena);

    dir.binary = binary();
    assert_has(dir.run("admin status --data arena").ok(), &["games without moves: 8"]);
    for (line, games) in [
        ("replay run --keep-moves", 8),
        ("replay combo-run --keep-moves", 2),
        ("admin keep-moves --data arena", 8),
    ] {
        assert_eq!(dir.run(line).ok(), format!("Added the moves of {games} games.\n"));
        assert_eq!(dir.run(line).ok(), "Every game has its moves.\n");
    }
    assert_unchanged(&dir, "--data arena");
    let resumed = dir.run("match gambler.js typed.ts --games 8 --set rounds=8 --set money=20 --fuel 5M --seed 7 --out run");
    assert_has(&resumed.stderr, &["8 games came from the folder, and 0 were played"]);
    dir.binary = Release::NothingOld.binary();
    assert_rebuilt(&dir, "--data arena");
}

fn a_server_adds_missing_moves_by_itself() {
    let mut dir = Workdir::with_stored("1-fuel");
    dir.binary = Release::NewPrices.binary();
    let arena = serve_stored(&dir, "--data arena");
    let is_done = || dir.read("log").contains("added the moves").then_some(());
    common::wait_until("the moves are added", is_done);
    drop(arena);
    for line in ["replay run --keep-moves", "replay combo-run --keep-moves"] {
        dir.run(line).ok();
    }
    dir.binary = Release::NothingOld.binary();
    assert_rebuilt(&dir, "--data arena");
}

fn moves_are_added_and_copied_on_postgres_too() {
    let Some(postgres) = Postgres::start() else { return };
    let mut dir = Workdir::with_stored("1-fuel");
    let database = format!("--database {}", postgres.url());
    dir.run(&format!("admin copy-to {} --data arena", postgres.url())).ok();
    for line in ["replay run --keep-moves", "replay combo-run --keep-moves"] {
        dir.run(line).ok();
    }
    dir.run(&format!("admin keep-moves {database}")).ok();
    dir.run(&format!("admin backup copy/arena.db {database}")).ok();
    dir.binary = Release::NothingOld.binary();
    assert_rebuilt(&dir, &database);
    assert_rebuilt(&dir, "--data copy");
}

fn a_new_runtime_does_not_touch_a_run_of_compiled_bots() {
    let mut dir = Workdir::new();
    let first = dir.json("tournament level1 level2 --games 2 --out run");
    dir.binary = Release::NewRuntime.binary();
    let resumed = dir.run("tournament level1 level2 --games 4 --out run --json");
    assert_has(&resumed.stderr, &["2 games came from the folder, and 2 were played"]);
    assert!(!resumed.stderr.contains("engine"));
    assert_eq!(resumed.json()["engine"], first["engine"]);

    let grown =
        dir.write("late.js", CALLER).json("tournament level1 level2 late.js --games 4 --out run");
    assert_eq!(grown["engine"], format!("{}+javascript-99", first["engine"].as_str().unwrap()));
    assert_eq!(dir.json("replay run --number 1")["engine"], first["engine"]);
}

fn a_run_of_scripts_stays_on_its_engine_or_is_refused() {
    let mut dir = Workdir::with_stored("1-fuel");
    let line = "match gambler.js typed.ts --set rounds=8 --fuel 5M --seed 7";
    dir.run(&format!("{line} --games 4 --out resumed")).ok();
    dir.run(&format!("{line} --games 12 --out at-once")).ok();
    dir.binary = Release::NothingOld.binary();
    dir.run(&format!("{line} --games 12 --out resumed"))
        .fails(1, &["the engine rules-1+prices-", "another --out folder"]);
    dir.binary = Release::NewPrices.binary();
    assert_has(&dir.run(&format!("{line} --games 12 --out resumed")).stderr, &["earlier engine"]);
    for file in ["games.jsonl", "summary.json"] {
        assert_eq!(dir.read(&format!("resumed/{file}")), dir.read(&format!("at-once/{file}")));
    }
}

fn a_final_stays_on_its_engine_and_a_ladder_moves_on() {
    let mut dir = Workdir::with_stored("4");
    let engines = |arena: &Server| common::column(&arena.get("/api/arena")["games"], "engine");
    dir.run("admin deadline now --games 4 --data arena").ok();
    let (arena, _) = serve_stored(&dir, "--data arena");
    assert_eq!(arena.settled("sutda")["stage"], "final");
    let before = engines(&arena);
    drop(arena);

    dir.binary = Release::NewPrices.binary();
    let after = engines(&serve_stored(&dir, "--data arena").0);
    assert_eq!(after[0], before[0]);
    assert_has(after[1].as_str().unwrap(), &["prices-99"]);
}

fn batches_that_were_only_planned_move_to_the_new_engine() {
    let mut dir = Workdir::new();
    let idle = Server::start(&dir, "--jobs 0");
    let token = idle.register("alice");
    for file in ["a.js", "b.js"] {
        idle.submit(&token, file, CALLER);
    }
    dir.run("admin deadline now --games 6").ok();
    let is_planned = || !dir.run("admin status").ok().contains("batches waiting: 0");
    common::wait_until("batches are planned", || is_planned().then_some(()));
    drop(idle);

    dir.binary = Release::NewPrices.binary();
    let arena = Server::start(&dir, "");
    assert_eq!(common::column(&arena.settled("sutda")["players"], "games"), [6, 6]);
    for id in common::column(&dir.run("admin export").json()["games"], "id") {
        let record = arena.get(&format!("/api/games/{}", id.as_str().unwrap()));
        assert_has(record["engine"].as_str().unwrap(), &["prices-99"]);
    }
}

fn a_worker_needs_every_part_and_the_format_of_its_arena() {
    let Some(postgres) = Postgres::start() else { return };
    let mut dir = Workdir::new();
    let database = format!("--database {}", postgres.url());
    let worker = format!("worker {database} --jobs 1");
    let arena = Server::start(&dir, &format!("{database} --jobs 0 --ladder-games 4"));
    let token = arena.register("alice");
    for file in ["a.js", "b.js"] {
        arena.submit(&token, file, CALLER);
    }

    dir.binary = Release::NothingOld.binary();
    dir.run(&worker).fails(1, &["does not have prices-", "run the server's release"]);
    assert_eq!(postgres.count("games"), 0);
    dir.binary = Release::NewPrices.binary();
    let later = logged(&dir, &worker);
    arena.settled("sutda");
    drop(later);
    // The server plays it again on its own engine, and finds the worker's moves and fuel.
    let id = &dir.run(&format!("admin export {database}")).json()["games"][0]["id"];
    assert!(arena.get(&format!("/api/games/{}", id.as_str().unwrap()))["from_moves"].is_null());

    dir.binary = binary();
    postgres.sql("UPDATE settings SET value = replace(value, 'rules-', 'rules-9')");
    dir.run(&worker).fails(1, &["does not have rules-9"]);
    postgres.sql("UPDATE settings SET value = replace(value, 'rules-9', 'rules-')");
    postgres.sql("INSERT INTO _sqlx_migrations VALUES (99, 'later', now(), true, '', 0)");
    dir.run(&worker).fails(1, &["arena format 99"]);
}

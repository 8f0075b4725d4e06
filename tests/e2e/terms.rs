//! `--terms`: what an instruction costs whom.

use serde_json::Value;
use sutda_rules::Catalogue;
use sutda_sandbox::{Prices, built_ins};

use crate::common::arena::Server;
use crate::common::kernels::{KERNELS, LANGUAGES, Role, SCRIPTS, Suite, geometric_mean};
use crate::common::{CALLER, Workdir, assert_has, column, log_of, offered_command, repo, wasm};

const MULTIPLE: u64 = Prices::RELEASED[Prices::RELEASED.len() - 1].compiled_multiple;
const HINT: &str = "--terms equal-work";

fn fuel_of(dir: &Workdir, bot: &str, terms: &str) -> u64 {
    let record = dir.json(&format!("play {bot} level1 --set rounds=9 --seed 7 --terms {terms}"));
    assert_eq!((&record["terms"], &record["players"][0]["fault"]), (&terms.into(), &Value::Null));
    record["players"][0]["fuel"].as_u64().unwrap()
}

#[test]
fn only_compiled_instructions_cost_more() {
    let dir = Workdir::new();
    dir.write("caller.js", CALLER).write("caller.py", "def on_turn_start(d): return d.call()");
    for script in ["caller.js", "caller.py"] {
        assert_eq!(fuel_of(&dir, script, "equal-work"), fuel_of(&dir, script, "equal-fuel"));
    }
    dir.write("thinker.wasm", wasm::thinker(7000));
    let plain = fuel_of(&dir, "thinker.wasm", "equal-fuel");
    assert_eq!(fuel_of(&dir, "thinker.wasm", "equal-work"), MULTIPLE * plain);
}

#[test]
fn the_host_charges_everyone_alike_and_its_gauge_and_clock_show_priced_fuel() {
    let dir = Workdir::new();
    // It sleeps, and traps unless the gauge fell by as much as the clock rose, give or take a reading.
    let sleeper = |nanos: u64| {
        wasm::bot(&format!(
            r#"(import "sutda-host:host/services@1.0.0" "fuel-left" (func $left (result i64)))
(import "wasi:clocks/monotonic-clock@0.2.12" "now" (func $now (result i64)))
(import "wasi:clocks/monotonic-clock@0.2.12" "subscribe-duration" (func $timer (param i64) (result i32)))
(import "wasi:io/poll@0.2.12" "[method]pollable.block" (func $wait (param i32)))
(func $sum (result i64) (i64.add (call $left) (call $now)))
(func $game-start (local $before i64)
  (if (i64.lt_u (call $left) (i64.const 1_999_990_000)) (then unreachable))
  (local.set $before (call $sum))
  (call $wait (call $timer (i64.const {nanos})))
  (if (i64.ne (call $sum) (local.get $before)) (then unreachable)))"#
        ))
    };
    dir.write("short.wasm", sleeper(1_000_000)).write("long.wasm", sleeper(1_234_567));
    for terms in ["equal-fuel", "equal-work"] {
        let more = fuel_of(&dir, "long.wasm", terms) - fuel_of(&dir, "short.wasm", terms);
        assert_eq!(more, 234_567, "{terms}");
    }
}

#[test]
fn a_limit_is_in_priced_fuel_to_the_last_instruction() {
    let dir = Workdir::new();
    dir.write("thinker.wasm", wasm::thinker(70_000));
    let check =
        |fuel: u64| dir.run(&format!("check thinker.wasm {HINT} --games 1 --fuel {fuel} --json"));
    let peak = check(100_000_000).json()["peak"]["fuel"].as_u64().unwrap();
    assert!(peak > 50_000 * MULTIPLE, "{peak}");
    check(peak + MULTIPLE).ok();
    let failed = check(peak - 1);
    assert_eq!(failed.code, Some(1));
    assert_has(&failed.stdout, &[&format!("at {MULTIPLE} for each instruction"), HINT]);
}

/// Where pages cannot be shared, the host fills each new memory, and wasmtime counts that as fuel.
#[test]
fn a_large_memory_image_costs_the_same_however_it_is_loaded() {
    let dir = Workdir::new();
    let image = "x".repeat(60_000);
    dir.write("large.wasm", wasm::bot(&format!("(data (i32.const 2000) \"{image}\")")));
    let line = format!("play large.wasm level1 {HINT} --startup-fuel 1M --seed 7 --json");
    let mapped = dir.run(&line).json();
    assert!(mapped["players"][0]["fault"].is_null());
    assert_eq!(dir.run_after("ulimit -v 4000000", &line).json(), mapped);
}

#[test]
fn a_component_with_an_interpreter_pays_in_full_and_is_told_to_send_its_source() {
    let dir = Workdir::new();
    dir.write("caller.js", CALLER).write("caller.py", "def on_turn_start(d): return d.call()");
    for (source, language) in [("caller.js", "JavaScript"), ("caller.py", "Python")] {
        assert!(dir.build(source, "built.wasm"));
        let plain = fuel_of(&dir, "built.wasm", "equal-fuel");
        assert_eq!(fuel_of(&dir, "built.wasm", "equal-work"), MULTIPLE * plain);
        let told = dir.run(&format!("play built.wasm {HINT}")).stderr;
        assert_has(&told, &[&format!("its own {language} interpreter"), "Submit the source"]);
        assert_eq!(dir.run("play built.wasm").stderr, "");
    }
    assert_eq!(dir.run(&format!("play solver level3 {HINT}")).stderr, "");
}

#[test]
fn every_built_in_plays_without_a_fault_under_both_terms() {
    let dir = Workdir::new();
    for game in Catalogue::built_in().iter() {
        let bots = Vec::from_iter(built_ins(game).map(|bot| bot.name)).join(" ");
        for terms in ["equal-fuel", "equal-work"] {
            let flags = format!("--game {} --terms {terms} --games 6 --seed 7", game.name);
            let summary = dir.json(&format!("tournament {bots} {flags}"));
            assert_eq!(summary["fault_examples"], Value::Array(Vec::new()), "{flags}");
        }
    }
    // The fullest table, and the least fuel that the docs promise.
    let table = format!("shark5 shark6 {} --game numfield", "random11 ".repeat(14));
    for bots in [&table, "montecarlo annealing --game combo --set turns=50 --fuel 10M"] {
        let record = dir.json(&format!("play {bots} {HINT} --seed 7"));
        assert!(column(&record["players"], "fault").iter().all(Value::is_null), "{bots}");
    }
}

#[test]
fn the_multiple_is_the_fitted_one_and_evens_out_kernels_that_it_was_not_fitted_to() {
    let Some(suite) = Suite::build() else { return };
    // Another release of a compiler moves the fit a little.
    let fitted = suite.costs("equal-fuel").fitted_multiple();
    assert!((0.9..1.1).contains(&(fitted / MULTIPLE as f64)), "{fitted}");
    let costs = suite.costs("equal-work");
    let is_within = |ratio: f64, factor: f64| (1.0 / factor..=factor).contains(&ratio);
    for script in SCRIPTS {
        for role in [Role::Fitted, Role::HeldOut] {
            let mean = geometric_mean(&costs.ratios(script, &[role]));
            assert!(is_within(mean, 1.5), "{script}, {role:?}: {mean}");
        }
    }
    let ordinary = KERNELS.iter().filter(|(_, role)| *role != Role::BuiltIn);
    let all = ordinary.flat_map(|&(kernel, _)| LANGUAGES.map(|(language, _)| (language, kernel)));
    let beyond = |factor: f64| {
        let is_beyond = |&(language, kernel): &_| !is_within(costs.ratio(language, kernel), factor);
        Vec::from_iter(all.clone().filter(is_beyond))
    };
    // docs/equal-work.md publishes this one miss of the aim.
    assert!(beyond(5.0).iter().all(|miss| *miss == ("python", "trigrams")), "{:?}", beyond(5.0));
    assert_eq!(beyond(6.0), []);
}

#[test]
fn one_search_gets_about_as_far_in_each_language() {
    let dir = Workdir::new();
    let [cpp, js, py] = ["cpp", "js", "py"].map(|it| repo(&format!("benches/twins/climb.{it}")));
    if !dir.build(&cpp, "climb.wasm") {
        return;
    }
    let record = dir.json(&format!("play climb.wasm {js} {py} --game combo {HINT} --seed 7"));
    let tries = [0, 1, 2]
        .map(|seat| log_of(&record, seat)[0].split(' ').next().unwrap().parse::<f64>().unwrap());
    assert!(tries.iter().all(|one| tries.iter().all(|other| one / other < 1.25)), "{tries:?}");
}

#[test]
fn a_summary_names_the_flag_only_when_scripts_met_compiled_bots_and_fuel_was_scarce() {
    let dir = Workdir::new();
    dir.write("caller.js", CALLER).write("thinker.wasm", wasm::thinker(900_000));
    dir.write(
        "slow.js",
        "function onTurnStart(d) { while (fuelLeft() > 2e5); return sutda.die(); }",
    );
    let line = |bots: &str| format!("match {bots} --games 2 --set rounds=4 --fuel 1M --seed 7");
    for (bots, short) in [("slow.js level1", "slow"), ("caller.js thinker.wasm", "thinker")] {
        assert_has(dir.run(&line(bots)).ok(), &[&format!("fuel was scarce for {short}."), HINT]);
    }
    let equal_work = format!("slow.js level1 {HINT}");
    for bots in ["caller.js level1", "slow.js caller.js", "thinker.wasm level1", &equal_work] {
        assert_eq!(dir.json(&line(bots))["notes"], Value::Array(Vec::new()), "{bots}");
    }

    let kept = line("slow.js level1 --out run");
    let first = dir.json(&kept);
    assert_eq!(column(&first["players"], "short_of_fuel"), [2, 0]);
    assert_eq!(dir.json(&kept), first);
    assert_has(&dir.read("run/report.html"), &[HINT]);
}

#[test]
fn terms_are_stored_with_games_and_never_mixed() {
    let dir = Workdir::new();
    let line = "match montecarlo annealing --game combo --set turns=2 --games 2 --seed 7 --out run";
    assert_eq!(dir.json(&format!("{line} {HINT}"))["terms"], "equal-work");
    dir.run(line).fails(1, &["--terms equal-work", "--terms equal-fuel"]);

    let shown = dir.json("replay run --number 1");
    assert!(shown["terms"] == "equal-work" && !log_of(&shown, 0).is_empty());
    dir.write("game.json", shown.to_string());
    assert_has(dir.run("replay game.json --verify").ok(), &["Verified"]);
    dir.write("other.json", shown.to_string().replace("equal-work", "equal-fuel"));
    dir.run("replay other.json --verify").fails(1, &["differs"]);

    dir.write("thinker.wasm", wasm::thinker(50_000_000));
    let summary = dir.run(&format!("match thinker.wasm level1 --games 2 {HINT}"));
    let again = dir.json(offered_command(summary.ok(), "Replay it"));
    assert!(column(&again["players"], "fault").iter().any(|fault| fault["kind"] == "fuel"));
}

#[test]
fn a_ladder_under_other_terms_is_rated_apart() {
    let dir = Workdir::new();
    let flags = "--data arena --ladder-games 4 --set rounds=3";
    let faults = |arena: &Server| {
        arena.settled("sutda");
        let games = &dir.run("admin export --data arena").json()["games"];
        column(games, "faults").iter().filter(|faults| **faults != Value::Array(Vec::new())).count()
    };
    let arena = Server::start(&dir, flags);
    assert_eq!(arena.get("/api/arena")["terms"], "equal-fuel");
    let token = arena.register("alice");
    arena.submit(&token, "caller.js", CALLER);
    arena.submit(&token, "thinker.wasm", wasm::thinker(50_000_000));
    assert_eq!(faults(&arena), 0);
    drop(arena);

    let arena = Server::start(&dir, &format!("{flags} {HINT}"));
    assert_eq!(arena.get("/api/arena")["terms"], "equal-work");
    assert_eq!(faults(&arena), 4);
    assert_eq!(arena.settled("sutda")["terms"], "equal-work");
    assert_has(&dir.read("log"), &["--terms equal-fuel; those ratings are set aside"]);
    assert_has(dir.run("admin status --data arena").ok(), &[HINT]);
}

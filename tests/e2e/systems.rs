//! Windows under Wine and Linux on Arm under qemu-user, against Linux on x86-64. They need the builds
//! that `scripts/compare-systems` makes, which then runs them.

use rustix::process::Signal;
use serde_json::Value;

use crate::arena::{ODDS, assert_adds_up, export};
use crate::common::arena::Server;
use crate::common::{CALLER, Ran, Workdir, assert_has, column, repo, wasm};
use crate::faults::lay_out;

const GAMES: [&str; 3] = ["sutda", "numfield", "combo"];

const THROWER: &str = "function onTurnStart() { throw Error(); }";

/// Each leans on what a processor or a system might do in its own way.
const TELLTALES: [(&str, &str); 5] = [
    (
        "telltale/bot.js",
        r#"import { tidy } from "./parts/정리.js";
        export function onTurnStart(data) {
            const x = Math.random() * 100, nan = new Float64Array([(x - x) / (x - x), Math.sqrt(-x)]);
            print(tidy(Math.sin(x)), x ** 1.7, Math.exp(x), new Uint32Array(nan.buffer).join());
            print(new Date().toString(), performance.now(), (x * 1e30) | 0, "a\r\nb");
            return x < 50 ? sutda.call(data) : sutda.die();
        }"#,
    ),
    ("telltale/parts/정리.js", "export const tidy = (x) => x.toPrecision(21);\r\n"),
    (
        "snake/bot.py",
        "import math, os, random, sys, time\r\nfrom parts import table\r\n\
         def on_turn_start(data):\r\n    x = random.random()\r\n\
         \x20   print(math.lgamma(x), time.time(), os.sep, sys.platform, {'a', 'b', 'c'}, id(data))\r\n\
         \x20   return data.call() if x < 0.9 else table.missing()\r\n",
    ),
    ("snake/parts/table.py", "def missing():\n    raise KeyError(open('parts/odds.txt').read())\n"),
    ("snake/parts/odds.txt", "0.5\r\n"),
];

fn on(system: &str) -> Workdir {
    let mut dir = Workdir::new();
    dir.binary = repo(&format!("tests/systems/{system}")).into();
    dir
}

/// Runs each line on all three in one folder, and compares what it prints, byte for byte.
fn assert_alike(dir: &Workdir, lines: &[String]) {
    let mut unlike = Vec::new();
    for line in lines {
        let arguments = || line.split(' ').chain(["--seed", "7", "--json"]);
        let expected = Ran::of(&mut dir.command(arguments()));
        expected.json();
        for system in ["wine", "arm"] {
            let found = Ran::of(dir.program(on(system).binary).args(arguments()));
            if found.stdout != expected.ok() {
                let same =
                    found.stdout.chars().zip(expected.stdout.chars()).take_while(|(a, b)| a == b);
                let start = same.count().saturating_sub(80);
                let part = |text: &str| String::from_iter(text.chars().skip(start).take(240));
                let (theirs, ours) = (part(&found.stdout), part(&expected.stdout));
                unlike
                    .push(format!("{line}\n  {system}: {theirs}{}\n  here: {ours}", found.stderr));
            }
        }
    }
    assert!(unlike.is_empty(), "{}", unlike.join("\n"));
    println!("{} outputs are the same on all three systems", lines.len());
}

#[test]
#[ignore = "scripts/compare-systems runs it"]
fn every_game_gives_the_same_record_in_every_language() {
    let dir = Workdir::new();
    let mut lines = Vec::new();
    for game in GAMES {
        for language in &sutda_toolchains::LANGUAGES {
            let mut bot = format!("{game}-{}", language.name);
            dir.run(&format!("new {bot} --lang {} --game {game}", language.name)).ok();
            if language.is_compiled() {
                assert!(dir.build(&bot, &format!("{bot}.wasm")), "run scripts/install-tools");
                bot += ".wasm";
            }
            lines.push(format!("play {bot} --game {game}"));
        }
    }
    assert_alike(&dir, &lines);
}

#[test]
#[ignore = "scripts/compare-systems runs it"]
fn floats_clocks_projects_and_statistics_are_the_same() {
    let dir = Workdir::new();
    TELLTALES.iter().for_each(|(path, text)| _ = dir.write(path, text));
    dir.write("odds.js", ODDS).write("in/앨리스/bot.js", CALLER).write("in/b/throws.js", THROWER);
    let lines = [
        "play telltale snake",
        "play snake champion --terms equal-work",
        "play solver champion --set rules=table-stakes",
        "play montecarlo annealing --game combo",
        "match odds.js level2 --games 40",
        "match level3 level1 --sprt",
        "tournament level1 level2 level3 --games 40",
        "tournament in level2 --games 4",
    ];
    assert_alike(&dir, &lines.map(String::from));
}

#[test]
#[ignore = "scripts/compare-systems runs it"]
fn every_fault_is_the_same() {
    let dir = Workdir::new();
    let bots = ["scripts", "wasm"].into_iter().flat_map(|folder| lay_out(&dir, folder));
    // An emulator is slow enough for the watchdog to end an honest game.
    let line = |bot| format!("play {bot} level1 --set rounds=3 --call-time 600");
    let (overflows, others): (Vec<_>, Vec<_>) =
        bots.map(|(bot, _)| line(bot)).partition(|line| line.contains("wasm/recurses-for-ever"));
    assert_alike(&dir, &others);

    // How deep the native stack goes is the one thing that may differ.
    for system in ["wine", "arm"] {
        let arguments = overflows[0].split(' ').chain(["--json"]);
        let record = Ran::of(dir.program(on(system).binary).args(arguments)).json();
        assert_eq!(record["players"][0]["fault"]["kind"], "stack");
    }
}

#[test]
#[ignore = "scripts/compare-systems runs it"]
fn windows_takes_paths_as_its_shells_give_them() {
    let mut dir = on("wine");
    for name in ["b[1]/throws.js", "b[1]/other.JS", "b[1]/._throws.js", "b1/rival.js"] {
        dir.write(name, THROWER);
    }
    let record = dir.json(r"play .\b[1]\throws.js --seed 7");
    let summary = dir.json(r"tournament b[1]\*.js --games 2 --seed 7");
    dir.run(r"play none*.js").fails(1, &["there is no such file"]);
    dir.run(r#"play b1" level2"#).fails(1, &["leave that \\ out"]);
    dir.binary = crate::common::binary();
    assert_eq!(record, dir.json("play b[1]/throws.js --seed 7"));
    assert_eq!(summary, dir.json("tournament b[1]/other.JS b[1]/throws.js --games 2 --seed 7"));
}

#[test]
#[ignore = "scripts/compare-systems runs it"]
fn windows_resumes_a_stopped_tournament_and_linux_opens_it() {
    let mut dir = on("wine");
    dir.write("in/odds.js", ODDS).write("in/앨리스/bot.js", CALLER);
    let line = r"tournament in\*.js in\앨리스 level2 --games 600 --seed 7";
    crate::tournaments::interrupt_and_kill(&dir, line);
    let resumed = dir.json(&format!("{line} --out run"));
    let game = dir.json("replay run --number 1700");

    dir.binary = crate::common::binary();
    let unbroken = dir.json("tournament in/odds.js in/앨리스 level2 --games 600 --seed 7");
    for field in ["name", "sha256", "wins", "rating"] {
        assert_eq!(column(&resumed["players"], field), column(&unbroken["players"], field));
    }
    assert_eq!(game, dir.json("replay run --number 1700"));
}

#[test]
#[ignore = "scripts/compare-systems runs it"]
fn windows_serves_an_arena_and_restores_its_backup() {
    let dir = on("wine");
    let mut arena = Server::start(&dir, "--data 경기#1");
    assert_has(&arena.send("GET /", &[], "").text, &["<html"]);
    arena.get("/healthz");
    let token = arena.register("alice");
    arena.submit(&token, "odds.js", ODDS);
    arena.submit(&arena.register("bob"), "level1.wasm", wasm::level1_with(""));
    let board = arena.settled("sutda");
    assert_eq!(board["players"].as_array().unwrap().len(), 2);

    dir.run("admin backup copy.db --data 경기#1").ok();
    dir.run("admin restore copy.db --data 경기#1").fails(1, &["a server is using it"]);
    arena.process.signal(Signal::INT);
    assert_eq!(arena.process.0.wait().unwrap().code(), Some(0), "{}", dir.read("log"));
    dir.run("admin restore copy.db --data 경기#1").ok();
    assert_adds_up(&export(&dir, "--data 경기#1"), &board);
}

#[test]
#[ignore = "scripts/compare-systems runs it"]
fn windows_blames_a_file_that_ends_its_compiler() {
    let dir = on("wine");
    dir.write("deep.ts", format!("let x = {}1{};", "[".repeat(200_000), "]".repeat(200_000)));
    dir.run("play deep.ts").fails(1, &["nests too deeply"]);
    dir.write("slow.wasm", wasm::bulky(1));
    dir.run("play slow.wasm --compile-time 0.1").fails(1, &["more than 0.1 s of CPU time"]);
    dir.write("spin.js", "function onTurnStart() { for (;;); }");
    dir.run("play spin.js --fuel 1000B --game-time 0.2").fails(1, &["0.2 s of CPU time"]);
}

#[test]
#[ignore = "scripts/compare-systems runs it"]
fn windows_says_what_it_lacks_and_grades_scripts() {
    let dir = on("wine");
    let report = dir.json("doctor");
    let working = report["checks"].as_array().unwrap().iter().filter(|check| check["ok"] == true);
    let working = column(&Value::from_iter(working.cloned()), "name");
    assert_eq!(working, ["sandbox", "cache", "js", "ts", "python"]);
    assert_has(&report.to_string(), &["winget install GoLang.Go", "isolated builds need Linux"]);

    dir.write("class/ann/bot.js", ODDS).write("class/ben/bot.js", CALLER);
    dir.write("class/cho/bot.c", include_str!("../../guest-sdk/c/starters/sutda.c"));
    dir.run(r"build --isolated class\cho").fails(1, &["isolated builds need Linux"]);
    dir.run("serve --build-source --listen 127.0.0.1:0").fails(1, &["isolated builds need Linux"]);
    let graded = dir.run("grade class --out grades --games 10");
    assert_has(&graded.stderr, &["isolated builds need Linux"]);
    assert_has(&dir.read("grades/grades.csv"), &["ann", "ben", "cho"]);
}

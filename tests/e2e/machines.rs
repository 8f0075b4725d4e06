//! A busy or cramped machine is never held against a bot.
#![cfg(target_os = "linux")]

use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::common::{CALLER, Running, Workdir, assert_has, column, wait_until, wasm};

#[test]
fn waiting_for_a_core_is_not_a_bots_time() {
    let dir = Workdir::new();
    dir.write("thinker.wasm", wasm::thinker(90_000_000));
    // A game takes it about a tenth of the limit, and 64 at once on one core about six times the limit.
    let line =
        "match thinker.wasm level1 --games 64 --jobs 64 --set rounds=3 --game-time 0.5 --json";
    let summary = dir.run_after("taskset -cp 0 $$ >/dev/null", line).json();
    assert_eq!((&summary["games"], &summary["voids"]), (&64.into(), &serde_json::json!([])));
}

/// Starts a command with an empty cache, and stops its first compile child.
fn with_compile_stopped(dir: &Workdir, line: &str) -> (Running, Pid) {
    let mut command = dir.command(line.split(' '));
    command.env("SUTDA_HOST_CACHE", "").stdout(std::fs::File::create(dir.path("out")).unwrap());
    let run = Running(command.stderr(Stdio::null()).spawn().unwrap());
    let child = wait_until("it compiles", || run.children().pop());
    kill_process(child, Signal::STOP).unwrap();
    (run, child)
}

#[test]
fn a_suspended_compile_is_not_refused() {
    let dir = Workdir::new();
    dir.write("a.wasm", wasm::bot(&"(func (loop br 0))".repeat(2000)));
    let (mut run, child) = with_compile_stopped(&dir, "play a.wasm --compile-time 3");
    std::thread::sleep(Duration::from_secs(4));
    kill_process(child, Signal::CONT).unwrap();
    assert!(run.0.wait().unwrap().success());
}

#[test]
fn a_compile_that_is_killed_for_memory_takes_out_only_that_bot() {
    let dir = Workdir::new();
    dir.write("big.wasm", wasm::bulky(0));
    let (mut run, child) =
        with_compile_stopped(&dir, "tournament big.wasm level1 level2 -j1 --json");
    kill_process(child, Signal::KILL).unwrap();
    assert!(run.0.wait().unwrap().success());
    let summary: serde_json::Value = serde_json::from_str(&dir.read("out")).unwrap();
    assert_eq!(
        (column(&summary["rejected"], "name"), &summary["games"]),
        (vec!["big".into()], &50.into())
    );
    assert_has(summary["rejected"][0]["reason"].as_str().unwrap(), &["lack of memory"]);
}

#[test]
fn more_bots_than_open_files_play_the_same_games() {
    let dir = Workdir::new();
    for number in 0..56 {
        dir.write(
            &format!("in/{number}.wasm"),
            include_bytes!("../../bots/sutda/built-in/level1.wasm"),
        );
    }
    dir.copy("bots/sutda/odds.js");
    let line = "tournament in odds.js solver --games 2 --set rounds=5 --seed 7 -j2 --json";
    let cramped = "ulimit -n 48 && export SUTDA_HOST_CACHE=cache";
    let [cold, warm] = [(); 2].map(|()| dir.run_after(cramped, line).json());
    assert_eq!(column(&cold["players"], "faults"), [0; 58]);
    assert!(cold == warm && cold == dir.run(line).json());
}

#[test]
fn the_soft_limit_on_open_files_is_raised() {
    let dir = Workdir::new();
    let mut command =
        dir.command_after("ulimit -Sn 64", "match level1 level1 --games 1B --out run");
    let run = Running(command.spawn().unwrap());
    wait_until("it plays", || dir.path("run/run.json").exists().then_some(()));
    let limits = std::fs::read_to_string(format!("/proc/{}/limits", run.0.id())).unwrap();
    let line = limits.lines().find(|line| line.starts_with("Max open files")).unwrap();
    let [soft, hard] = [3, 4].map(|word| line.split_whitespace().nth(word).unwrap());
    assert_eq!(soft, hard);
}

#[test]
fn games_are_the_same_in_little_address_space() {
    let dir = Workdir::new();
    let hungry = "const kept = []; function onRoundStart() { kept.push(new ArrayBuffer(3 << 20)); print(fuelLeft()); }";
    dir.write("hungry.js", format!("{CALLER}{hungry}"));
    let sixteen = "shark5 const2 random11 nihilist ".repeat(4);
    for bots in ["hungry.js solver --set money=9000", &format!("{sixteen} --game numfield")] {
        let line = format!("play {bots} --seed 7 --json");
        assert_eq!(dir.run_after("ulimit -v 8000000", &line).json(), dir.run(&line).json());
    }
}

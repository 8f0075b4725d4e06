//! Every bot in tests/bots that misbehaves, against the verdict in its first line.

use std::fs;

use crate::common::{CALLER, Ran, Workdir, assert_has, column, log_of, repo, wasm};

/// Puts each bot of a folder on the dir, and returns its file's name and its expectation.
pub fn lay_out(dir: &Workdir, folder: &str) -> Vec<(String, String)> {
    let bot = |entry: std::io::Result<fs::DirEntry>| {
        let path = entry.unwrap().path();
        let source = fs::read_to_string(&path).unwrap();
        let name =
            format!("{folder}/{}", path.file_name().unwrap().display()).replace(".wat", ".wasm");
        dir.write(
            &name,
            if name.ends_with(".wasm") { wasm::bot(&source) } else { source.clone().into() },
        );
        (name, source.lines().next().unwrap().split_once("expect: ").unwrap().1.to_owned())
    };
    fs::read_dir(repo(&format!("tests/bots/{folder}"))).unwrap().map(bot).collect()
}

fn each_gets_its_verdict(folder: &str) {
    let dir = Workdir::new();
    let mut wrong = Vec::new();
    for (name, expected) in lay_out(&dir, folder) {
        let record = dir.json(&format!("play {name} level1 --seed 7 --set rounds=5"));
        let fault = &record["players"][0]["fault"];
        let is_right = match expected.split('|').map(str::trim).collect::<Vec<_>>()[..] {
            [kind, hook, round, message] => {
                let forfeits = hook != "onGameEnd";
                (fault["kind"] == kind
                    && fault["hook"] == hook
                    && fault["round"] == round.parse::<u32>().unwrap())
                    && fault["message"].as_str().unwrap().contains(message)
                    && fault["forfeit"] == forfeits
                    && (record["players"][0]["score"] == 0) == forfeits
            }
            _ => fault.is_null(),
        };
        let log = log_of(&record, 0);
        let marks = log.iter().filter(|line| line.starts_with("[output cut")).count();
        let is_bounded = log.concat().len() <= (256 << 10) + 40
            && marks <= 1
            && (marks == 1 || !name.contains("-line"));
        if !is_right || !is_bounded || !record["players"][1]["fault"].is_null() {
            wrong.push(format!("{name}: expected {expected}, found {fault} with {marks} cuts"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_misbehaving_script_gets_its_verdict() {
    each_gets_its_verdict("scripts");
}

#[test]
fn each_misbehaving_module_gets_its_verdict() {
    each_gets_its_verdict("wasm");
}

#[test]
fn misbehaving_bots_change_no_other_game() {
    let dir = Workdir::new();
    let entered = lay_out(&dir, "scripts").len() + lay_out(&dir, "wasm").len();
    dir.copy("bots/sutda/odds.js").copy("bots/sutda/bully.js").write("z-last.js", CALLER);
    let flags = "bully.js z-last.js level2 --gauntlet odds.js --games 4 --seed 7 --fuel 20M --bank 50M --startup-fuel 50M";
    let [calm, wild] =
        ["", "scripts wasm"].map(|more| dir.json(&format!("tournament {more} {flags}")));
    assert_eq!(wild["players"].as_array().unwrap().len(), entered + 4);
    let unordered = |pairing: &serde_json::Value| {
        let mut sides =
            [0, 1].map(|side| format!("{} {}", pairing["players"][side], pairing["wins"][side]));
        sides.sort();
        sides
    };
    let all: Vec<_> = wild["pairings"].as_array().unwrap().iter().map(unordered).collect();
    assert!(
        calm["pairings"]
            .as_array()
            .unwrap()
            .iter()
            .all(|pairing| all.contains(&unordered(pairing)))
    );
}

#[test]
fn limits_follow_their_flags() {
    let dir = Workdir::new();
    dir.write("bot.js", format!("{CALLER}function onRoundStart() {{ new ArrayBuffer(8 << 20); }}"));
    let verdict = |flags: &str| {
        let record = dir.json(&format!("play bot.js --set rounds=2 {flags}"));
        ["kind", "hook"].map(|field| {
            record["players"][0]["fault"][field].as_str().unwrap_or_default().to_owned()
        })
    };
    assert_eq!(verdict(""), ["", ""]);
    assert_eq!(verdict("--memory 8MiB"), ["memory", "onRoundStart"]);
    assert_eq!(verdict("--bank 1M"), ["fuel", "onRoundStart"]);
    assert_eq!(verdict("--fuel 1_000"), ["fuel", "onTurnStart"]);
    assert_eq!(verdict("--startup-fuel 1k"), ["fuel", "start-up"]);
}

#[test]
fn the_watchdog_voids_a_slow_game_and_the_tournament_goes_on_without_the_bot() {
    let dir = Workdir::new();
    dir.write("slow.wasm", wasm::bot(include_str!("../bots/worst-legal.wat")));
    dir.run("play slow.wasm --game-time 0.5")
        .fails(1, &["counts for nobody", "slow: void in round", "in one game"]);
    dir.run("play slow.wasm --call-time 0.03").fails(1, &["in one call"]);
    let run = |bots: &str| {
        dir.json(&format!("tournament level1 level2 {bots} --games 6 --seed 7 --game-time 0.5"))
    };
    let (with, without) = (run("slow.wasm"), run(""));
    assert_eq!(with["players"], without["players"]);
    assert_eq!(column(&with["rejected"], "name"), ["slow"]);
    assert_has(with["rejected"][0]["reason"].as_str().unwrap(), &["withdrawn", "CPU time"]);
}

#[test]
fn no_terminal_escape_gets_through_a_name_an_output_or_an_exception() {
    let dir = Workdir::new();
    let hostile = r#"const text = "\x1b]0;pwned\x07\x9b2J\r\u202e\nRound 9"; function onTurnStart() { print(text); throw new Error(text); }"#;
    dir.write("in/a\x1b[2J.js", hostile)
        .write("in/b\x1b[2J.js", "\x1b[2J(")
        .write("in/c\x1b[2J.txt", "");
    let lines = [
        "play in/a\x1b[2J.js",
        "check in/a\x1b[2J.js",
        "play in/b\x1b[2J.js",
        "tournament in level1",
        "analyze in/a\x1b[2J.js",
    ];
    for line in lines.iter().flat_map(|line| [line.to_string(), format!("{line} --json")]) {
        // Colour is forced, because otherwise every escape would be stripped on the way to a pipe.
        let ran = Ran::of(dir.command(line.split(' ')).env("CLICOLOR_FORCE", "1"));
        let mut shown = ran.stdout + &ran.stderr;
        for colour in ["0", "1", "2", "31", "32"] {
            shown = shown.replace(&format!("\x1b[{colour}m"), "");
        }
        assert!(shown.contains("[2J") || line.starts_with("analyze"), "{line}: {shown}");
        assert!(
            !shown.contains(['\x1b', '\x07', '\u{9b}', '\r', '\u{202e}'])
                && !shown.contains("\nRound 9"),
            "{line}: {shown:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn host_memory_is_flat_over_100_000_games() {
    let dir = Workdir::new();
    dir.write("bot.js", "function onTurnStart(d) { print(d); if (Math.random() < 0.1) throw 1; return sutda.call(d); }");
    let run = dir.spawn("match bot.js level2 --games 10M --set rounds=2 --out run");
    let after = |games: usize| {
        crate::common::wait_until("enough games are played", || {
            std::thread::sleep(std::time::Duration::from_millis(200));
            (fs::read(dir.path("run/games.jsonl")).ok()?.split(|&byte| byte == b'\n').count()
                > games)
                .then_some(())
        });
        run.memory("VmRSS").unwrap()
    };
    let (early, late) = (after(2_000), after(110_000));
    assert!(late < early + 2048, "{early} KiB grew to {late} KiB");
}

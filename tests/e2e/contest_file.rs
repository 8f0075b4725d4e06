//! `contest.toml` and `--config`.

use serde_json::{Value, json};

use crate::common::arena::Server;
use crate::common::{CALLER, Workdir, assert_has, offered_command};

const CONTEST: &str =
    "# 봄 대회\ngame = \"sutda\"\n[settings]\nrounds = 12\n[limits]\nfuel = \"7M\"\n";

fn conditions(output: &Value) -> Value {
    json!([output["terms"], output["settings"], output["limits"]["fuel"]])
}

fn expected() -> Value {
    json!(["equal-work", {"money": 100, "rounds": 12, "rules": "table-stakes"}, 7_000_000])
}

#[test]
fn every_command_plays_under_the_file() {
    let dir = Workdir::new();
    dir.write("spring.toml", CONTEST);
    for command in
        ["play level1", "match level1 level2", "tournament level1 level2", "check level1"]
    {
        let ran = dir.run(&format!("{command} --config spring.toml --json"));
        assert_eq!((conditions(&ran.json()), ran.stderr), (expected(), String::new()), "{command}");
    }
    let analysis = dir.json("analyze level1 --games 2 --config spring.toml");
    assert_eq!([&analysis["terms"], &analysis["settings"]], [&expected()[0], &expected()[1]]);
    let arena =
        Server::start(&dir, "--config spring.toml --set numfield.turns=5").get("/api/arena");
    let settings = &arena["games"][0]["ladder_settings"];
    assert_eq!(json!([arena["terms"], settings, arena["limits"]["fuel"]]), expected());
}

#[test]
fn a_file_in_the_working_folder_is_used_with_a_note_and_flags_override_it() {
    let dir = Workdir::new();
    let usual = conditions(&dir.json("play level1"));
    dir.write("contest.toml", CONTEST);
    let ran = dir.run("play level1 --json");
    assert_eq!(conditions(&ran.json()), expected());
    assert_has(&ran.stderr, &["note: using contest.toml"]);
    assert_eq!(conditions(&dir.json("play level1 --no-config")), usual);
    let flags = "--terms equal-fuel --set rounds=200 --set rules=classic --fuel 100M";
    assert_eq!(conditions(&dir.json(&format!("play level1 {flags}"))), usual);

    let other = dir.run("play const1 --game numfield --json");
    assert_has(&other.stderr, &["are for sutda, and are left out"]);
    assert_eq!(other.json()["limits"]["fuel"], 7_000_000);
    assert_eq!(Server::start(&dir, "").get("/api/arena")["terms"], "equal-fuel");
}

#[test]
fn a_file_that_was_probably_meant_gets_a_note() {
    let dir = Workdir::new();
    dir.write("mine/contest.toml", CONTEST).write("mine/bot.js", CALLER);
    for line in ["check mine", "play mine/bot.js", "match level1 mine", "tournament mine level1"] {
        assert_has(&dir.run(line).stderr, &["add --config mine/contest.toml"]);
        assert!(!dir.run(&format!("{line} --no-config")).stderr.contains("--config"));
    }
    dir.write("contest.toml.txt", CONTEST);
    assert_has(&dir.run("play level1").stderr, &["add --config contest.toml.txt"]);
}

#[test]
fn an_offered_command_repeats_the_game_whatever_the_file_says() {
    let dir = Workdir::new();
    dir.write("contest.toml", CONTEST).write("broken.js", "function onTurnStart() {}");
    for flags in ["", "--no-config", "--terms equal-fuel --fuel 100M"] {
        let line = format!("match broken.js level1 --games 2 {flags}");
        let again = dir.json(offered_command(dir.run(&line).ok(), "Replay it"));
        assert_eq!(conditions(&again), conditions(&dir.json(&line)), "{flags}");
    }
}

#[test]
fn every_limit_takes_what_its_flag_does() {
    let dir = Workdir::new();
    let limits = "fuel = 1e7\nbank = 3_000_000\nstartup_fuel = \"4,000,000\"\nmemory = \"32MiB\"\n\
        call-time = 1.5\ngame-time = \"20s\"\ncompile-time = 99\ncpu-budget = 77";
    dir.write("contest.toml", format!("terms = 'equal-fuel'\n[limits]\n{limits}"));
    let summary = dir.json("tournament level1 level2 --games 2 --out run --game-time 21");
    let limits =
        json!({"fuel": 1e7 as u64, "bank": 3_000_000, "startup": 4_000_000, "memory": 32 << 20});
    assert_eq!((&summary["limits"], &summary["terms"]), (&limits, &"equal-fuel".into()));
    let run: Value = serde_json::from_str(&dir.read("run/run.json")).unwrap();
    assert_eq!(run["times"], json!({"call": 1.5, "game": 21.0, "budget": 77.0}));
}

#[test]
fn it_is_read_however_an_editor_saved_it() {
    let dir = Workdir::new();
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [
        format!("\u{feff}{}", CONTEST.replace('\n', "\r\n")).into_bytes(),
        CONTEST.replace('\n', "\r").into_bytes(),
        utf16(&format!("\u{feff}{CONTEST}")),
        encoding_rs::EUC_KR.encode(CONTEST).0.into_owned(),
    ] {
        assert_eq!(conditions(&dir.write("contest.toml", bytes).json("play level1")), expected());
    }
}

#[test]
fn a_mistake_is_refused_with_its_line_and_what_is_valid() {
    let dir = Workdir::new();
    for (text, saying) in [
        (
            "\ngmae = 'sutda'",
            &["c.toml:2:", "\"gmae\"", "game, terms, [settings] and [limits]"][..],
        ),
        ("[limit]\nfuel = 1", &["c.toml:1:", "\"limit\"", "[limits]"]),
        ("[limits]\nfule = 1", &["c.toml:2:", "\"fule\"", "fuel, bank, startup-fuel, memory"]),
        ("[settings]\nround = 1", &["c.toml:2:", "\"round\"", "rounds (", "rules ("]),
        ("game = 'combo'\n[settings]\nrounds = 1", &["c.toml:3:", "combo has no setting"]),
        ("game = 'poker'", &["c.toml:1:", "poker", "numfield"]),
        ("terms = 'equal'", &["c.toml:1:", "equal-fuel and equal-work"]),
        ("fuel = '1M'", &["Move fuel under [limits]"]),
        ("[settings]\nterms = 'equal-fuel'", &["Move terms above the first [table]"]),
        ("[limits]\nrounds = 5", &["Move rounds under [settings]"]),
        ("[limits]\nfuel = 100M", &["c.toml:2:", "not TOML", "quotes"]),
        ("[limits]\nfuel = -1", &["c.toml:2:", "fuel cannot be \"-1\""]),
        ("[limits]\nmemory = 64", &["c.toml:2:", "is the unit missing?"]),
        ("[limits]\nfuel = [1]", &["c.toml:2:", "a number or a text"]),
        ("[limits]\ncall-time = 1\ncall_time = 2", &["given twice"]),
        ("[settings]\nrounds = 3\nROUNDS = 4", &["given twice"]),
        ("limits = 3", &["c.toml:1:", "[limits]"]),
    ] {
        dir.write("c.toml", text).run("play level1 --config c.toml").fails(2, saying);
    }
    dir.run("play level1 --config none.toml").fails(1, &["cannot read none.toml"]);
    dir.run("play level1 --config /dev/zero").fails(1, &["larger than 64 KiB"]);
}

#[test]
fn a_starter_carries_the_file_which_is_no_part_of_the_bot() {
    let dir = Workdir::new();
    let text = "game = \"combo\"\n[settings]\nturns = 2 # short\n";
    let told = dir.write("spring.toml", text).run("new mine --config spring.toml");
    assert_eq!(dir.read("mine/contest.toml"), text);
    let (_, play) = told.ok().split_once("  sutda-host ").unwrap();
    let record = dir.json(play.lines().next().unwrap());
    assert_eq!((&record["terms"], &record["settings"]["turns"]), (&"equal-work".into(), &2.into()));
    dir.run("new other --config spring.toml --game sutda").fails(2, &["is for combo, not sutda"]);

    let hash = || dir.json("play caller")["players"][0]["sha256"].clone();
    let alone = (dir.write("caller/bot.js", CALLER), hash()).1;
    dir.write("caller/contest.toml", text);
    assert_eq!(hash(), alone);
}

//! Saved records.

use crate::common::{CALLER, Workdir, assert_has};

fn saved() -> Workdir {
    let dir = Workdir::new();
    dir.write("mine.js", CALLER)
        .run("play mine.js level2 --seed 7 --fuel 5M --replay game.json")
        .ok();
    dir
}

#[test]
fn a_record_is_shown_as_it_was_played_however_it_was_saved() {
    let dir = saved();
    let (json, story) =
        (dir.read("game.json"), dir.run("play mine.js level2 --seed 7 --fuel 5M").stdout);
    let pretty =
        serde_json::to_string_pretty(&dir.json("replay game.json")).unwrap().replace('\n', "\r\n");
    let utf16: Vec<u8> =
        format!("\u{feff}{json}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [json.clone().into(), format!("\u{feff}{pretty}").into(), utf16] {
        dir.write("copy.json", bytes);
        assert_eq!(dir.run("replay copy.json").ok(), story);
        assert_eq!(dir.run("replay copy.json --json").ok(), json);
    }
}

#[test]
fn what_is_no_record_gets_a_clear_error() {
    let dir = saved();
    let json = dir.read("game.json");
    let cases = [
        (String::new(), "empty"),
        (json[..json.len() / 2].to_owned(), "truncated"),
        (CALLER.to_owned(), "not a game record"),
        (dir.run("match level1 level2 --games 2 --json").stdout, "summary"),
        (json.replace("\"format\":1", "\"format\":2"), "upgrade"),
        (json.replace("\"winner\":1", "\"winner\":5"), "no seat 5"),
    ];
    for (content, cause) in cases {
        dir.write("bad.json", content).run("replay bad.json").fails(1, &["bad.json", cause]);
    }
}

#[test]
fn verify_accepts_the_truth_and_says_what_else_is_wrong() {
    let dir = saved();
    assert_has(dir.run("replay game.json --verify mine.js level2").ok(), &["Verified"]);
    dir.run("replay game.json --verify mine.js").ok();
    dir.run("replay game.json --verify level2").fails(1, &["the file of mine is missing"]);
    dir.write("other.js", format!("{CALLER};"))
        .run("replay game.json --verify other.js")
        .fails(1, &["other.js is not a bot of this game"]);

    let forged = |pointer: &str, value: serde_json::Value| {
        let mut record = dir.json("replay game.json");
        *record.pointer_mut(pointer).unwrap() = value;
        dir.write("forged.json", record.to_string()).run("replay forged.json").ok();
        dir.run("replay forged.json --verify mine.js")
    };
    forged("/rounds/1/money/0", 150.into()).fails(1, &["round 2 differs"]);
    forged("/players/0/score", 199.into()).fails(1, &["score of mine differs"]);
    forged("/engine", "wasmtime-47".into()).fails(1, &["engine wasmtime-47"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_record_needs_memory_in_step_with_its_size_and_has_a_limit() {
    let dir = Workdir::new();
    dir.run("play level1 level2 --set rounds=100k --set money=1M --seed 7 --replay long.json -q")
        .ok();
    let bytes = dir.path("long.json").metadata().unwrap().len();
    assert!(bytes > 10 << 20);
    // Besides the 64 MiB of a game thread's stack.
    let within_six_times = format!("ulimit -d {}", ((80 << 20) + 6 * bytes) / 1024);
    let again = dir.run_after(&within_six_times, "replay long.json --json");
    assert!(again.ok() == dir.read("long.json"));

    let zeroes = format!("\"rounds\":[[{}0],", "0,".repeat(bytes as usize / 4));
    dir.write("odd.json", saved().read("game.json").replace("\"rounds\":[", &zeroes));
    dir.run_after(&within_six_times, "replay odd.json").fails(1, &["damaged", "round 1"]);
    std::fs::File::create(dir.path("huge.json")).unwrap().set_len(1 << 40).unwrap();
    for file in ["huge.json", "/dev/zero"] {
        dir.run(&format!("replay {file}")).fails(1, &["larger than 256 MiB"]);
    }
}

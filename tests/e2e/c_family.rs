//! C and C++ as contestants write them, and the stack of compiled bots.

use serde_json::Value;

use crate::common::{Workdir, assert_has, log_of, repo};

const CALL: &str =
    "sutda_turn on_turn_start(const sutda_turn_start *data) { return sutda_call(data); }";

fn played(dir: &Workdir, source: &str, rounds: u32) -> Option<Value> {
    let play = || dir.json(&format!("play bot.wasm level1 --seed 1 --set rounds={rounds}"));
    dir.build(source, "bot.wasm").then(play)
}

#[test]
fn the_idioms_of_gcc_work() {
    let Some(record) = played(&Workdir::new(), &repo("tests/bots/cpp/contest.cpp"), 1) else {
        return;
    };
    let product = (10_u128.pow(18) + 3).pow(2) % 1_000_000_007;
    let expected =
        [&product.to_string(), "6 1 10", "70 130 200", "0 1225", "0.333", "2.50 0.2", "   7|0.50"];
    assert_eq!(log_of(&record, 0), expected);
}

#[test]
fn int_may_be_a_macro_before_the_sdk_is_included() {
    let dir = Workdir::new();
    for game in ["sutda", "numfield", "combo"] {
        let starter = std::fs::read_to_string(repo(&format!("guest-sdk/c/starters/{game}.cpp")));
        let source =
            format!("#include <bits/stdc++.h>\n#define int long long\n{}", starter.unwrap());
        if dir.write("bot.cpp", source.replace("min({", "min<int>({")).build("bot.cpp", "bot.wasm")
        {
            let record = dir.json(&format!("play bot.wasm --game {game} --seed 1"));
            assert!(record["players"][0]["fault"].is_null(), "{record}");
        }
    }
}

#[test]
fn catch_works_and_what_escapes_is_a_crash() {
    let Some(record) = played(&Workdir::new(), &repo("tests/bots/cpp/catches.cpp"), 2) else {
        return;
    };
    let caught = ["unwound", "unwound", "something", "out of range", "logic", "7", "again", "kept"];
    assert_eq!(log_of(&record, 0), caught);
    let fault = &record["players"][0]["fault"];
    assert_eq!(fault["kind"], "crash");
    assert_eq!(fault["message"], "threw: nobody catches this\n  at export_round_start");
}

#[test]
fn what_only_gcc_has_gets_one_line() {
    let dir = Workdir::new();
    dir.write("tree.cpp", "#include <ext/pb_ds/assoc_container.hpp>\nusing namespace __gnu_pbds;");
    if let Some(built) = dir.try_build("tree.cpp") {
        built.fails(1, &["pb_ds and rope come only with GCC", "1 error generated"]);
    }
}

#[test]
fn a_project_in_subfolders_builds_without_its_tests_and_old_versions() {
    let dir = Workdir::new();
    let main = "#include <cstdio>\n#include \"sutda.h\"\n#include \"mine/odds.hpp\"\n\
                void on_game_start(const sutda_game_start *) { printf(\"%d\\n\", odds()); }\n";
    dir.write("mine/src/main.cpp", format!("{main}{CALL}"))
        .write("mine/include/mine/odds.hpp", "int odds();")
        .write("mine/src/maths/odds.cpp", "#include <mine/odds.hpp>\nint odds() { return 17; }")
        .write("mine/src/old/v1.cpp", format!("#include \"sutda.h\"\n{CALL}"))
        .write("mine/tests/odds_test.cpp", "#include <gtest/gtest.h>")
        .write("mine/build/CMakeFiles/id.cpp", "int odds() { return 0; }")
        .write("mine/CMakeLists.txt", "project(mine)");
    let Some(record) = played(&dir, "mine", 1) else { return };
    assert_eq!(log_of(&record, 0), ["17"]);
    dir.run("play mine").fails(1, &["sutda-host build"]);

    dir.write("mine/src/maths/odds.cpp", "int odds() { return seventeen; }");
    dir.run("build mine").fails(1, &["odds.cpp:1", "seventeen", "undefined symbol"]);
}

#[test]
fn a_folder_of_scripts_keeps_its_bot_beside_sources_in_other_languages() {
    let dir = Workdir::new();
    dir.write("mine/src/bot.js", crate::common::CALLER)
        .write("mine/Bot.java", "class Bot { Turn onTurnStart() {} }")
        .write("mine/port/bot.c", CALL);
    assert!(dir.json("play mine level1")["players"][0]["fault"].is_null());
}

#[test]
fn a_local_array_has_a_desktops_stack_and_past_it_is_a_stack_fault() {
    let c = "#include \"sutda.h\"\nsutda_turn on_turn_start(const sutda_turn_start *data) {\
             volatile char room[SIZE]; room[data->pot] = 1; return sutda_call(data); }";
    let rust = "use sutda_sdk::sutda::*; #[derive(Default)] struct B; export!(B); impl Bot for B {\
                fn on_turn_start(&mut self, data: &TurnStart) -> Turn {\
                std::hint::black_box(&mut [0u8; SIZE]); data.call() } }";
    let dir = Workdir::new();
    for (file, source) in [("bot.c", c), ("bot.cpp", c), ("bot.rs", rust)] {
        let fault = |bytes: u32| {
            dir.write(file, source.replace("SIZE", &bytes.to_string()));
            Some(played(&dir, file, 2)?["players"][0]["fault"].clone())
        };
        let (Some(within), Some(past)) = (fault(7 << 20), fault(9 << 20)) else { continue };
        assert!(within.is_null(), "{file}: {within}");
        assert_eq!(past["kind"], "stack", "{file}: {past}");
        assert_has(past["message"].as_str().unwrap(), &["local variables are too large"]);
    }
}

#[test]
fn a_record_that_calls_an_overflow_a_bad_address_still_verifies() {
    let dir = Workdir::new();
    let source = "#include \"sutda.h\"\nsutda_turn on_turn_start(const sutda_turn_start *data) {\
                  volatile char room[9 << 20]; room[data->pot] = 1; return sutda_call(data); }";
    let Some(mut record) = played(dir.write("bot.c", source), "bot.c", 1) else { return };
    let mut verify = |message: &str| {
        record["players"][0]["fault"]["kind"] = "crash".into();
        record["players"][0]["fault"]["message"] = message.into();
        dir.write("game.json", record.to_string()).run("replay game.json --verify bot.wasm")
    };
    verify("wasm trap: out of bounds memory access\n  at on_turn_start").ok();
    verify("aborted").fails(1, &["the fault of bot differs"]);
}

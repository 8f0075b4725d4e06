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
        .write("mine/Backup 2/odds.cpp", "int odds() { return 0; }")
        .write("mine/old/log.c", "#include \"sutda.h\"\nvoid on_game_end(const sutda_game_end *data) { __builtin_trap(); }")
        .write("mine/tests/odds_test.cpp", "#include <gtest/gtest.h>")
        .write("mine/build/CMakeFiles/id.cpp", "int odds() { return 0; }")
        .write("mine/CMakeLists.txt", "project(mine)");
    let Some(record) = played(&dir, "mine", 1) else { return };
    assert_eq!(log_of(&record, 0), ["17"]);
    assert!(record["players"][0]["fault"].is_null(), "{record}");
    dir.run("play mine").fails(1, &["sutda-host build"]);

    dir.write("mine/src/maths/odds.cpp", "int odds() { return seventeen; }");
    dir.run("build mine").fails(1, &["odds.cpp:1", "seventeen", "undefined symbol"]);
}

#[test]
fn a_choice_between_two_copies_of_a_function_is_never_silent() {
    let dir = Workdir::new();
    let main = "#include \"sutda.h\"\nint odds(void);\n";
    dir.write("mine/bot.c", format!("{main}{CALL}"))
        .write("mine/first/odds.c", "int odds(void) { return 0; }")
        .write("mine/second/odds.c", "int odds(void) { return 17; }");
    if !dir.build("mine", "bot.wasm") {
        return;
    }
    dir.write("mine/bot.c", format!("{main}void start_up(void) {{ odds(); }}\n{CALL}"));
    dir.run("build mine").fails(1, &["duplicate symbol: odds", "first/odds.c", "second/odds.c"]);
}

#[test]
fn the_usual_slips_are_explained() {
    let dir = Workdir::new();
    let class = "#include \"sutda.hpp\"\nstruct Mine : sutda::Bot { void onRoundEnd(const sutda::RoundEnd &) {}\
                 sutda::Turn on_turn_start(const sutda::TurnStart &data) { return data.call(); } };";
    let Some(built) = dir.write("bot.cpp", class).try_build("bot.cpp") else { return };
    built.fails(1, &["SUTDA_BOT(Mine)", "never calls onRoundEnd; in C++ the hook is on_round_end"]);
    dir.write("bot.c", "#include \"lib\\odds.h\"")
        .run("build bot.c")
        .fails(1, &["with / in place"]);
    dir.write("two/a.c", CALL).write("two/b.c", CALL);
    dir.run("build two").fails(1, &["name the one to build: two/a.c, two/b.c"]);
}

#[test]
fn ordinary_names_are_free_for_variables() {
    let dir = Workdir::new();
    let source = "#include <bits/stdc++.h>\n#include \"sutda.h\"\nusing namespace std;\n\
                  int turn = 40; double expected = 2; void on_game_start(const sutda_game_start *) {\
                  try { turn += stoi(\"x\"); } catch (...) { turn++; } cout << turn + expected << endl; }";
    let Some(record) = played(dir.write("bot.cpp", format!("{source}{CALL}")), "bot.cpp", 1) else {
        return;
    };
    assert_eq!(log_of(&record, 0), ["43"]);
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
    let leaf = "#include \"sutda.h\"\nvolatile int size = SIZE;\
                __attribute__((noinline)) void fill(void) { volatile char room[size]; room[0] = 1; }\
                sutda_turn on_turn_start(const sutda_turn_start *data) { fill(); return sutda_call(data); }";
    let rust = "use sutda_sdk::sutda::*; #[derive(Default)] struct B; export!(B); impl Bot for B {\
                fn on_turn_start(&mut self, data: &TurnStart) -> Turn {\
                std::hint::black_box(&mut [0u8; SIZE]); data.call() } }";
    let dir = Workdir::new();
    for (file, source) in [("bot.c", c), ("bot.cpp", c), ("bot.rs", rust), ("leaf.c", leaf)] {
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

#[test]
fn a_file_that_is_named_like_a_test_still_gives_the_bot_its_functions() {
    let dir = Workdir::new();
    dir.write(
        "mine/bot.c",
        "#include \"sutda.h\"\nint bet(void);\n\
         sutda_turn on_turn_start(const sutda_turn_start *data) { return sutda_raise(data, bet()); }",
    );
    dir.write("mine/test_utils.c", "int bet(void) { return 7; }\n#ifdef SELF_TEST\nint main(void) { return bet() - 7; }\n#endif\n");
    if dir.build("mine", "mine.wasm") {
        assert_eq!(dir.json("play mine.wasm")["rounds"][0]["turns"][0]["money"], 7);
    }
}

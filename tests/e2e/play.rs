//! `play`, `match` and `check` on Sutda.

use std::process::Stdio;

use serde_json::json;

use crate::common::{CALLER, Ran, Workdir, assert_has, column, log_of, offered_command, page_bots};

#[test]
fn the_page_bots_win_as_often_as_the_page_says() {
    let Some(bots) = page_bots() else { return };
    let (even, rarely, mostly) = (0.2..=0.8, 0.0..=0.15, 0.5..=1.0);
    let bands =
        [[&even, &rarely, &rarely], [&(0.0..=0.03), &mostly, &even], [&even, &mostly, &even]];
    for (bot, bands) in bots.iter().zip(bands) {
        for (level, band) in ["level1", "level2", "level3"].into_iter().zip(bands) {
            let summary = Ran::of(&mut Workdir::new().command([
                "match",
                bot,
                level,
                "--games=400",
                "--seed=1",
                "--json",
            ]))
            .json();
            let rate = summary["players"][0]["win_rate"].as_f64().unwrap();
            assert!(band.contains(&rate), "{bot} wins {rate} against {level}");
            assert_eq!(column(&summary["players"], "faults"), [0, 0]);
        }
    }
}

#[test]
fn the_output_of_the_first_page_bot_fits_whole() {
    let Some([bot, ..]) = page_bots() else { return };
    let record =
        Ran::of(&mut Workdir::new().command(["play", &bot, "--set=money=1000", "--json"])).json();
    assert_eq!(record["rounds"].as_array().unwrap().len(), 200);
    assert!(log_of(&record, 0).last().unwrap().starts_with("---"));
}

#[test]
fn a_game_reads_well_and_a_forfeit_looks_like_no_loss() {
    let dir = Workdir::new();
    dir.write("mine.js", r#"
        let round;
        function onRoundStart(data) { round = data.round; print("hello", data.my_cards); }
        function onTurnStart(data) { return round < 3 ? sutda.call(data) : {action: "raise", money: 500}; }
        function onGameEnd(data) { print("result " + data.win); }"#);
    let story = dir.run("play mine.js LEVEL2 --seed 7").ok().to_owned();
    let (story, _fuel) = story.split_once("  Rank").unwrap();
    insta::assert_snapshot!(story);
}

#[test]
fn a_script_sees_exactly_the_documented_fields() {
    let dir = Workdir::new();
    let hooks = ["onGameStart", "onRoundStart", "onRoundEnd", "onGameEnd"];
    let script = hooks
        .map(|hook| format!("function {hook}(data) {{ print(JSON.stringify(data)); }}\n"))
        .concat();
    dir.write("spy.js", script + "function onTurnStart(d) { print(JSON.stringify(d)); return d.op_turn_result ? sutda.die() : sutda.call(d); }");
    let record = dir.json("play spy.js level2 --seed 7 --set rounds=1 --set rules=table-stakes");
    let seen: Vec<serde_json::Value> =
        log_of(&record, 0).iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    let expected = [
        json!({"my_money": 100, "op_money": 100, "rounds": 1, "rules": "table-stakes"}),
        json!({"my_money": 100, "op_money": 100, "my_cards": [9, 12], "op_card": 4, "who_first": "me", "round": 1}),
        json!({"my_cards": [9, 12], "op_card": 4, "op_turn_result": null, "my_money": 100, "op_money": 100, "pot": 0}),
        json!({"my_cards": [9, 12], "op_card": 4, "op_turn_result": {"action": "raise", "money": 21}, "my_money": 99, "op_money": 79, "pot": 22}),
        json!({"win": -1, "last_turn_result": {"action": "die", "money": 1}, "who_last": "me", "my_money": 98, "op_money": 102, "my_cards": [9, 12], "op_cards": [4, 0]}),
        json!({"win": -1, "my_money": 98, "op_money": 102}),
    ];
    assert_eq!(seen, expected);
}

#[test]
fn a_lone_bot_meets_level1_and_a_file_wins_over_a_built_in() {
    let dir = Workdir::new();
    assert_eq!(column(&dir.json("play level3")["players"], "name"), ["level3", "level1"]);
    assert_eq!(column(&dir.json("play level1")["players"], "name"), ["level1", "level1#2"]);
    dir.write("level2", "not a bot").run("play level2").fails(1, &["level2: a bot is a .wasm"]);
}

#[test]
fn mistakes_on_the_command_line_name_their_cause() {
    let dir = Workdir::new();
    dir.write("mine.js", CALLER).write("mine.rs", "fn on_turn_start() {}");
    dir.write("memo.js.txt", CALLER);
    let cases: [(&str, i32, &[&str]); 13] = [
        ("play levle2", 1, &["Did you mean level2?"]),
        ("play mine", 1, &["Did you mean mine.js?"]),
        ("play memo.js", 1, &["saved it as memo.js.txt"]),
        ("play shark5", 1, &["--game numfield"]),
        ("play mine.rs", 1, &["sutda-host build"]),
        ("play level1 level2 level3", 2, &["takes 2 bots"]),
        ("play level1 --set colour=red", 2, &["money", "rounds", "rules"]),
        ("play level1 --set rules=fair", 2, &["classic or table-stakes"]),
        ("play level1 --game chess", 2, &["sutda, numfield, combo"]),
        ("play level1 --memory 64", 2, &["unit"]),
        ("play level1 --replay mine.js", 2, &["JavaScript source"]),
        ("match level1 level2 --games 0", 2, &["at least 1"]),
        ("match level1 level2 --sprt --elo0 5 --elo1 -5", 2, &["must be below"]),
    ];
    for (line, code, saying) in cases {
        dir.run(line).fails(code, saying);
    }
    assert_eq!(dir.read("mine.js"), CALLER);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let dir = Workdir::new();
    let mut command = dir.command("play level1 --set rounds=5000 --set money=100k".split(' '));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}

#[test]
fn check_reports_peaks_and_a_command_that_repeats_each_fault() {
    let dir = Workdir::new();
    let findings = dir.write("good.js", CALLER).json("check good.js --games 2");
    assert_eq!(column(&findings["opponents"], "name"), ["level1", "level2", "level3"]);
    for limit in ["fuel", "bank", "startup", "memory"] {
        assert!(
            (1..findings["limits"][limit].as_u64().unwrap())
                .contains(&findings["peak"][limit].as_u64().unwrap())
        );
    }

    dir.write("flaky.js", "function onTurnStart(d) { if (Math.random() < 0.1) throw new Error('rare'); return sutda.call(d); }");
    let checked = dir.run("check flaky.js --fuel 5M --set rules=table-stakes");
    assert_eq!(checked.code, Some(1));
    let fault =
        checked.stdout.lines().find(|line| line.contains("forfeits in round")).unwrap().trim();
    assert_has(
        dir.run(offered_command(&checked.stdout, "Repeat it")).ok(),
        &[fault, "table-stakes"],
    );
}

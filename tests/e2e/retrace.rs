//! Going back to games that were played: `replay --with`, `replay DIR` and `analyze` on records.

use std::fs;

use serde_json::Value;

use crate::common::{CALLER, Workdir, assert_has, column, offered_command};

/// It goes by chance, so only the recorded random numbers make it repeat itself.
fn gambler(first: &str, at_round_end: &str) -> String {
    format!(
        "let round; function onRoundStart(data) {{ round = data.round; }}
        function onRoundEnd() {{ {at_round_end} }}
        function onTurnStart(data) {{
          const luck = Math.random();
          {first}
          return luck < 0.5 ? sutda.call(data) : sutda.raise(data, param('bet', 2));
        }}"
    )
}

fn recorded(first: &str, at_round_end: &str) -> Workdir {
    let dir = Workdir::new();
    dir.write("mine.js", gambler(first, at_round_end)).write("rival.js", CALLER);
    dir.run("play rival.js mine.js@bet=3 --set rounds=20 --seed 1 --replay game.json").ok();
    fs::remove_file(dir.path("rival.js")).unwrap();
    dir
}

#[test]
fn a_debug_build_gets_the_recorded_hooks_without_the_opponent() {
    let dir = recorded("", "");
    dir.write("mine.js", gambler("print('round', round);", ""));
    let report = dir.json("replay game.json --with mine.js");
    assert!(report["same"] == true && report["seat"] == 1 && report["difference"].is_null());
    assert_eq!(column(&report["log"], "text").last().unwrap(), "round 20");
    dir.write("debug.js", gambler("if (param('debug', false)) print(luck);", ""));
    assert_eq!(dir.json("replay game.json --with debug.js@debug=1 --seat 1")["same"], true);
    assert_eq!(
        dir.json("replay game.json --with mine.js --own-params")["difference"]["played"],
        "raises 2"
    );
    assert_eq!(dir.run("replay game.json --with level2 --seat 1").stderr, "");
    dir.run("replay game.json --with mine.js --round 99").fails(2, &["no round 99"]);
    let text = dir.run("replay game.json --with mine.js --round 4");
    assert_has(text.ok(), &["round 4 | round 4", "No difference in 20 moves"]);
    assert!(
        !text.stdout.contains("round 5")
            && text.stderr.contains("recorded parameters, mine.js gets bet=3")
    );
}

#[test]
fn it_stops_at_the_first_move_that_differs() {
    let dir = recorded("", "");
    dir.write("new.js", gambler("print(round); if (round >= 6) return sutda.die();", ""));
    dir.run("replay game.json --with new.js")
        .fails(2, &["--seat N: 0 was rival, 1 was mine@bet=3"]);
    dir.run("replay game.json --with new.js --seat 2").fails(2, &["--seat N"]);
    let report = dir.json("replay game.json --with new.js --seat 1");
    let difference = &report["difference"];
    assert!(report["same"] == false && difference["round"] == 6 && difference["played"] == "dies");
    assert_eq!(column(&report["log"], "text"), ["1", "2", "3", "4", "5", "6"]);
    assert_eq!(difference["same_moves"], 5);
    let text = dir.run("replay game.json --with new.js --seat 1");
    assert_has(
        text.ok(),
        &["first difference is in round 6", "Now:      dies", "That round, as recorded"],
    );
}

#[test]
fn a_fault_that_comes_or_goes_is_a_difference() {
    let throws = "if (round === 3) throw new Error('boom');";
    for (in_move, at_end, hook) in [(throws, "", "onTurnStart"), ("", throws, "onRoundEnd")] {
        let faulty = recorded(in_move, at_end);
        let again = faulty.json("replay game.json --with mine.js");
        assert!(again["same"] == true && again["fault"]["hook"] == hook, "{again}");
        faulty.write("mine.js", gambler("", ""));
        let mended = faulty.json("replay game.json --with mine.js");

        let sound = recorded("", "");
        sound.write("mine.js", gambler(in_move, at_end));
        let broken = sound.json("replay game.json --with mine.js");
        for (report, side) in [(&mended, "recorded"), (&broken, "played")] {
            assert_eq!(report["difference"]["round"], 3, "{report}");
            assert_has(report["difference"][side].as_str().unwrap(), &[hook, "Error: boom"]);
        }
        assert!(mended["fault"].is_null() && broken["fault"]["hook"] == hook);
    }
}

#[test]
fn the_other_games_can_be_followed_too() {
    let dir = Workdir::new();
    let bets = |late| {
        format!(
            "function initial_turn() {{ return 1; }} function turn(a, b, c, n) {{ return n < 4 ? 1 : {late}; }}"
        )
    };
    dir.write("bets.js", bets(0));
    dir.run("play const1 bets.js shark5 --game numfield --seed 1 --replay bets.json").ok();
    assert_eq!(dir.json("replay bets.json --with bets.js")["same"], true);
    dir.write("debug.js", bets(2));
    let difference = &dir.json("replay bets.json --with debug.js")["difference"];
    assert!(
        difference["round"] == 5
            && difference["recorded"] == "bets 0"
            && difference["played"] == "bets 2"
    );

    dir.write("words.js", "function findWord(data) { return data.turn < 2 ? 'aaaaaaaaa' : param('word', 'codingame'); }");
    dir.run("play words.js --game combo --set turns=3 --replay words.json").ok();
    let difference = &dir.json("replay words.json --with words.js@word=abcdefghi")["difference"];
    assert!(
        difference["round"] == 2 && difference["recorded"] == "plays codingame",
        "{difference}"
    );
}

#[test]
fn a_first_releases_record_is_followed_and_an_altered_one_is_refused() {
    let dir = Workdir::with_stored("1");
    let record: Value = serde_json::from_str(&dir.read("sutda.json")).unwrap();
    let mut altered = record.clone();
    altered["seed"] = "another".into();
    dir.write("altered.json", altered.to_string());
    dir.run("replay altered.json --with level1 --seat 0")
        .fails(1, &["do not follow from its seed"]);
    assert_eq!(dir.json("replay sutda.json --with sutda.wasm --seat 1")["same"], true);
}

#[test]
fn the_log_ends_with_the_hook_in_which_the_record_has_a_fault() {
    let dir = Workdir::new();
    let bot = |at_start: &str| {
        format!(
            "function onRoundStart(data) {{ print('start'); {at_start} }} function onRoundEnd() {{ print('end'); }} {CALLER}"
        )
    };
    dir.write("mine.js", bot("if (data.round === 2) throw 1;"));
    dir.run("play mine.js --replay game.json").ok();
    dir.write("mine.js", bot(""));
    assert_eq!(
        column(&dir.json("replay game.json --with mine.js")["log"], "text"),
        ["start", "end", "start"]
    );
}

#[test]
fn parameters_meet_a_runtime_from_before_them_without_blame() {
    let dir = Workdir::new();
    dir.write("mine.js", CALLER).run("play mine.js --set rounds=5 --replay game.json").ok();
    let mut record: Value = serde_json::from_str(&dir.read("game.json")).unwrap();
    record["engine"] = "rules-1+prices-1+javascript-1".into();
    dir.write("game.json", record.to_string());
    dir.run("replay game.json --with mine.js@data=1")
        .fails(1, &["an engine from before parameters"]);
    dir.write("mine.js", format!("print(param('bet', 2)); {CALLER}"));
    let ran = dir.run("replay game.json --with mine.js --json");
    assert!(ran.json()["same"] == true && ran.stderr.contains("runs on today's"), "{}", ran.stdout);
}

#[test]
fn a_runs_games_are_listed_and_filtered() {
    let dir = Workdir::new();
    dir.write("mine.js", gambler("if (round === 2 && luck < 0.3) throw 1;", ""));
    let summary =
        dir.json("tournament mine.js level1 level2 --games 30 --set rounds=20 --seed 1 --out run");
    let players = summary["players"].as_array().unwrap();
    let mine = players.iter().find(|player| player["name"] == "mine").unwrap();
    let list = |filters: &str| dir.json(&format!("replay run {filters}"));
    assert_eq!(column(&list("")["games"], "number"), Vec::from_iter(1..=90));
    for (flag, field) in
        [("won", "wins"), ("drawn", "draws"), ("lost", "losses"), ("faulted", "faults")]
    {
        assert_eq!(list(&format!("--bot MINE --{flag}"))["matching"], mine[field], "{flag}");
    }
    assert!(mine["faults"].as_u64() > Some(0) && list("--faulted")["matching"] == mine["faults"]);
    assert_eq!(list("--bot mine --opponent level2")["matching"], 30);
    let few = list("--bot mine --lost --limit 2");
    assert_eq!(column(&few["games"], "result"), ["lost", "lost"]);

    let text = dir.run("replay run --bot mine --faulted");
    assert_has(text.ok(), &["mine: crash in round 2"]);
    let shown = offered_command(&text.stdout, "To see one");
    assert_has(dir.run(shown).ok(), &["mine forfeits in round 2"]);
    assert_eq!(dir.json(&format!("{shown} --with mine.js"))["same"], true);
    dir.run("replay run --lost").fails(2, &["--bot NAME", "level1"]);
    dir.run("replay run --opponent levl2").fails(2, &["Did you mean level2?"]);
    dir.run("replay run --number 1 --lost").fails(2, &["filters are for listing"]);
    dir.run("replay run --number 1 --fuel 5M").fails(2, &["only --with"]);
}

#[test]
fn analyze_finds_in_stored_games_what_it_finds_in_new_ones() {
    let dir = Workdir::new();
    dir.write("mine.js", CALLER);
    let fresh = dir.json("analyze mine.js --against level2 --games 6 --seed 1");
    dir.run("match mine.js level2 --games 6 --seed 1 --out run").ok();
    for number in 1..=6 {
        dir.write(
            &format!("saved/{number}.json"),
            dir.run(&format!("replay run --number {number} --json")).ok(),
        );
    }
    fs::remove_file(dir.path("mine.js")).unwrap();
    assert_eq!(dir.json("analyze run"), fresh);
    assert_eq!(dir.json("analyze saved")["leaks"], fresh["leaks"]);
    assert_eq!(dir.json("analyze saved/1.json saved/2.json --bot level2")["name"], "level2");
    assert_eq!(dir.json("analyze saved/2.json --seat 0")["name"], "level2");
    for games in ["run", "saved"] {
        let report = dir.run(&format!("analyze {games}"));
        assert_has(dir.run(offered_command(report.ok(), "Replay it")).ok(), &["Round "]);
    }
    let lost = dir.json("analyze run --lost --opponent level2");
    assert!(
        lost["losses"] == fresh["losses"] && lost["losses"] != 0 && lost["wins"] == 0,
        "{lost}"
    );
    dir.run("analyze run --faulted").fails(1, &["no such game"]);
    dir.run("analyze run --games 5").fails(2, &["have been played"]);
    dir.run("analyze run level1").fails(2, &["either one bot or such games"]);
    dir.run("play const1 const2 --game numfield --replay other.json").ok();
    dir.run("analyze other.json --seat 0").fails(1, &["other.json", "only Sutda"]);
}

#[test]
fn lost_games_alone_are_no_evidence_of_a_leak_that_goes_by_outcomes() {
    let dir = Workdir::new();
    dir.run("new mine").ok();
    dir.run("match mine/bot.js level3 --games 60 --set rules=table-stakes --seed 1 --out run").ok();
    let leaks = |filter: &str| column(&dir.json(&format!("analyze run {filter}"))["leaks"], "id");
    assert!(leaks("").contains(&"loose-call".into()));
    let lost = leaks("--lost");
    assert!(lost.contains(&"bad-odds-call".into()) && !lost.contains(&"loose-call".into()));
}

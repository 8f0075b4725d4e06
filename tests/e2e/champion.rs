//! The built-in `champion`, and the best response to `solver` that it is measured against.

use serde_json::{Value, json};
use sutda_rules::sutda::{Round, Sutda};
use sutda_rules::{Catalogue, Record};
use sutda_solver::exploiter::model::chances::{ROUNDS, Row, STAKE};

use crate::common::{Workdir, repo};

const BOTH_RULES: [&str; 2] = ["classic", "table-stakes"];

/// Raises by any amount, but keeps a coin to die with.
const WILD: &str = "function onTurnStart(d) {
    return Math.random() < 0.3 ? sutda.call(d) : sutda.raise(d, d.my_money ** Math.random());
}";

/// The summary of games in which nobody faulted.
fn faultless(dir: &Workdir, line: &str) -> Value {
    let summary = dir.json(&format!("{line} --seed 7"));
    assert_eq!(summary["fault_examples"], json!([]), "{line}");
    summary
}

fn win_rate(dir: &Workdir, bot: &str, opponent_and_flags: &str) -> f64 {
    let summary = faultless(dir, &format!("match {bot} {opponent_and_flags}"));
    let mut players = summary["players"].as_array().unwrap().iter();
    let player = players.find(|player| player["name"] == bot.trim_end_matches(".wasm"));
    player.unwrap()["win_rate"].as_f64().unwrap()
}

#[test]
fn it_wins_55_percent_against_the_solver_and_each_level_under_both_rules() {
    let dir = Workdir::new();
    for rules in BOTH_RULES {
        for (opponent, games) in [("solver", 300), ("level1", 60), ("level2", 60), ("level3", 60)] {
            let flags = format!("{opponent} --set rules={rules} --games {games}");
            let rate = win_rate(&dir, "champion", &flags);
            assert!(rate >= 0.55, "{flags}: {rate}");
        }
    }
}

#[test]
fn the_best_response_to_the_solver_beats_it_as_predicted_but_not_the_champion() {
    let dir = Workdir::new();
    if !dir.build(&repo("bots/sutda/exploiter.rs"), "exploiter.wasm") {
        return;
    }
    let table = std::fs::read(repo("bots/sutda/exploiter/chances.table")).unwrap();
    for rules in BOTH_RULES {
        let against = |opponent: &str| {
            win_rate(&dir, "exploiter.wasm", &format!("{opponent} --set rules={rules} --games 60"))
        };
        let predicted = Row::of(&table, ROUNDS, rules == "classic", true).chance(STAKE);
        let [solver, champion] = ["solver", "champion"].map(against);
        assert!(solver >= 0.9 && (solver - f64::from(predicted)).abs() < 0.05, "{rules}: {solver}");
        assert!(champion <= 0.55, "{rules}: {champion}");
    }
}

#[test]
fn it_answers_any_bet_in_a_game_of_any_size() {
    let dir = Workdir::new();
    dir.write("wild.js", WILD);
    for rules in BOTH_RULES {
        for money in [1, 2, 3, 7, 55, 101, 1_000_000] {
            for rounds in [1, 2, 30, 250] {
                let flags =
                    format!("--set rules={rules} --set money={money} --set rounds={rounds}");
                faultless(&dir, &format!("tournament champion champion wild.js {flags} --games 2"));
            }
        }
    }
}

#[test]
fn it_keeps_within_fuel_from_a_few_thousand_instructions_under_both_terms() {
    let dir = Workdir::new();
    for (terms, price) in [("equal-fuel", 1), ("equal-work", 53)] {
        // From its rule of thumb, through the least that is solved with, to more than it spends.
        for instructions in
            [4, 99, 101, 400, 680, 740, 780, 850, 1100, 1900, 6000].map(|n| n * 1000)
        {
            let [fuel, bank, startup] = [instructions, 20_000, 2000].map(|count| count * price);
            let limits = format!("--fuel {fuel} --bank {bank} --startup-fuel {startup}");
            let flags =
                format!("--set rules=table-stakes --set rounds=60 --terms {terms} {limits}");
            faultless(&dir, &format!("match champion champion {flags} --games 4"));
        }
    }
}

#[test]
fn it_beats_the_levels_with_too_little_fuel_to_solve() {
    for level in ["level1", "level2", "level3"] {
        let flags = format!("{level} --set rules=table-stakes --fuel 10K --games 200");
        assert!(win_rate(&Workdir::new(), "champion", &flags) >= 0.55, "{level}");
    }
}

#[test]
fn with_too_little_fuel_to_solve_it_still_never_dies_the_game_away() {
    let flags = "--set rules=table-stakes --set rounds=1 --fuel 10K";
    let report =
        Workdir::new().json(&format!("analyze champion --against level3 {flags} --seed 1"));
    assert!(
        crate::common::column(&report["by_bet"], "died").iter().all(|died| died == 0),
        "{report}"
    );
}

#[test]
fn it_never_loses_a_lead_that_is_decisive() {
    let dir = Workdir::new();
    dir.write("wild.js", WILD);
    for rules in BOTH_RULES {
        let mut decided = 0;
        for seed in 1..=20 {
            let flags = format!("--set rules={rules} --set rounds=20 --seed {seed} --json");
            let json = dir.run(&format!("play wild.js champion {flags}")).stdout;
            let record = Record::from_json(&json, Catalogue::built_in()).unwrap();
            let rounds = record.rounds_of::<Sutda>().unwrap();
            let is_decisive = |(rounds_left, round): (u32, &Round)| {
                round.money[1] > 100 + if rules == "classic" { 0 } else { rounds_left }
            };
            let standings = Vec::from_iter((0..20).rev().zip(rounds.iter()).map(is_decisive));
            assert!(standings.is_sorted(), "{flags}");
            decided += usize::from(standings.iter().filter(|&&is| is).count() > 1);
        }
        assert!(decided > 0, "{rules}");
    }
}

/// The committed file is never rebuilt, so only this notices if its source or table drifts from it.
#[test]
fn its_source_plays_as_its_committed_file_does() {
    let dir = Workdir::new();
    if !dir.build(&repo("bots/sutda/built-in/champion.rs"), "rebuilt.wasm") {
        return;
    }
    for rules in BOTH_RULES {
        for seed in 1..=3 {
            let flags = format!("solver --set rules={rules} --seed {seed}");
            let rounds = |bot: &str| dir.json(&format!("play {bot} {flags}"))["rounds"].clone();
            assert_eq!(rounds("rebuilt.wasm"), rounds("champion"), "{flags}");
        }
    }
}

#[test]
fn a_folder_of_its_name_is_not_passed_over_in_silence() {
    let dir = Workdir::new();
    dir.write("champion/bot.js", crate::common::CALLER);
    let [built_in, own] =
        ["champion", "./champion"].map(|bot| dir.run(&format!("play {bot} --json")));
    assert!(built_in.stderr.contains("for the folder, write ./champion") && own.stderr.is_empty());
    assert_ne!(built_in.json()["players"][0]["sha256"], own.json()["players"][0]["sha256"]);
}

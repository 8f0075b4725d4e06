//! `analyze`, the solver, and the tutorial's commands.

use std::fs;

use sutda_rules::sutda::{Action, Sutda};
use sutda_rules::{Catalogue, Record};
use sutda_solver::layout::{CERTAIN, Choice, History, SIZES, place};

use crate::common::{Workdir, assert_has, column, offered_command, page_bots, repo};

fn with_page_bots() -> Option<Workdir> {
    let dir = Workdir::new();
    for (path, number) in page_bots()?.iter().zip(1..) {
        dir.write(&format!("page{number}.js"), fs::read(path).unwrap());
    }
    Some(dir)
}

#[test]
fn the_page_bots_have_the_leaks_that_the_page_teaches() {
    let Some(dir) = with_page_bots() else { return };
    let leaks = |line: &str| column(&dir.json(&format!("analyze {line} --seed 7"))["leaks"], "id");
    assert_eq!(leaks("page2.js --against level1")[0], "free-fold");
    assert!(!leaks("page3.js --against level1").contains(&"free-fold".into()));
    assert!(leaks("page1.js --against level2").contains(&"hopeless-call".into()));
}

#[test]
fn a_report_is_sorted_repeatable_and_points_at_a_round_that_shows_the_leak() {
    let dir = Workdir::new();
    dir.write(
        "timid.js",
        "function onTurnStart(d) { return d.op_turn_result ? sutda.die() : sutda.call(d); }",
    );
    let [one, two] =
        [1, 2].map(|jobs| dir.json(&format!("analyze timid.js --games 20 --seed 7 -j{jobs}")));
    let costs: Vec<_> =
        column(&one["leaks"], "coins_per_game").iter().map(|cost| cost.as_f64().unwrap()).collect();
    assert!(one == two && costs.len() > 1 && costs.is_sorted_by(|a, b| a >= b));
    let report = dir.run("analyze timid.js --against level1 --games 4");
    assert_has(report.ok(), &["1. free-fold", "(exact,", "(estimate,"]);
    assert_has(
        dir.run(offered_command(&report.stdout, "Replay it")).ok(),
        &["level1 raises 1, timid dies for 1"],
    );
}

#[test]
fn the_solver_wins_over_60_percent_against_each_level_and_page_bot() {
    let (dir, pages) =
        with_page_bots().map_or((Workdir::new(), ""), |dir| (dir, "page1.js page2.js page3.js"));
    for opponent in format!("level1 level2 level3 {pages}").split_whitespace() {
        let summary = dir.json(&format!(
            "match solver {opponent} --set rules=table-stakes --games 600 --seed 7"
        ));
        assert!(summary["players"][0]["win_rate_ci"][0].as_f64().unwrap() > 0.6, "{summary}");
    }
}

#[test]
fn the_solver_answers_any_bet_with_any_stack_under_both_rules() {
    let dir = Workdir::new();
    dir.write("wild.js", "function onTurnStart(d) { return Math.random() < 0.2 ? sutda.call(d) : sutda.raise(d, d.my_money ** Math.random()); }");
    for rules in ["classic", "table-stakes"] {
        for money in [1, 2, 3, 7, 55, 100, 1_000_000] {
            let summary = dir.json(&format!("tournament solver solver wild.js --set rules={rules} --set money={money} --games 60"));
            assert_eq!(summary["fault_examples"], serde_json::json!([]), "{rules} {money}");
        }
    }
}

#[test]
fn the_solver_makes_only_moves_that_its_table_allows() {
    let table = fs::read(repo("bots/sutda/built-in/solver.table")).unwrap();
    let json = Workdir::new()
        .run("play solver solver --set money=1M --set rounds=5000 --set rules=table-stakes --json")
        .stdout;
    for round in
        Record::from_json(&json, Catalogue::built_in()).unwrap().rounds_of::<Sutda>().unwrap()
    {
        let open = [round.first, 1 - round.first].map(|seat| round.cards[seat].open().number());
        let mut history = History::default();
        for turn in round.turns {
            let choice = match turn.action {
                Action::Die => Choice::Die,
                Action::Call => Choice::Call,
                Action::Raise => {
                    Choice::Raise(SIZES.iter().position(|&size| size == turn.money).unwrap())
                }
            };
            let totals = [
                &[0],
                &table[place(open, history, round.cards[turn.seat].hidden().number())],
                &[CERTAIN],
            ]
            .concat();
            let index = history.choices().position(|legal| legal == choice).unwrap();
            assert!(totals[index] < totals[index + 1]);
            if let Choice::Raise(size) = choice {
                history = history.then(size);
            }
        }
    }
}

#[test]
fn the_tutorials_commands_print_what_it_says() {
    let dir = Workdir::new();
    dir.write("bots/sutda/bully.js", include_str!("../../bots/sutda/bully.js"));
    assert!(crate::common::guide::follow(&dir, include_str!("../../docs/strategy.md")) >= 16);
}

#[test]
fn only_an_author_who_chose_to_is_blamed_for_dying_with_the_last_coin() {
    let dir = Workdir::new();
    dir.write("caller.js", crate::common::CALLER);
    dir.write(
        "quitter.js",
        "function onTurnStart(d) { return d.op_turn_result ? sutda.call(d) : sutda.die(); }",
    );
    let leaks = |bot: &str, rules: &str| {
        let line =
            format!("analyze {bot} --against level2 --set money=3 --set rules={rules} --seed 7");
        column(&dir.json(&line)["leaks"], "id")
    };
    assert!(leaks("quitter.js", "table-stakes").contains(&"last-coin-fold".into()));
    for rules in ["classic", "table-stakes"] {
        let leaks = leaks("caller.js", rules);
        assert!(
            !leaks.contains(&"last-coin-fold".into()) && !leaks.contains(&"forfeit".into()),
            "{leaks:?}"
        );
    }
}

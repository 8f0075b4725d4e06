//! What every game must do. A game that `games` lists fails here until it has its [`Checks`].
//!
//! The checks follow docs/games.md and use none of the host's code, so that they cannot share its
//! mistakes. Each is also given forged records, to show that it can fail.

mod combo;
mod numfield;
mod sutda;

use std::panic::catch_unwind;

use serde_json::{Value, json};

use crate::common::{Workdir, assert_has, column, log_of};

const CHECKS: [Checks; 3] = [sutda::CHECKS, numfield::CHECKS, combo::CHECKS];

/// What the failure must say, and a change to a true record.
type Forgery = (&'static str, fn(&mut Value));

struct Checks {
    game: &'static str,
    /// In the order that they are first called.
    move_hooks: &'static [&'static str],
    /// A script's expression for a legal move at random, from the hook's argument `data`.
    random_move: &'static str,
    /// A move that makes two bots tie if both always make it.
    tying_move: &'static str,
    /// Flags for the games between spies. The first such game is the one that is forged.
    variants: &'static [&'static str],
    /// Panics unless the record's scores follow from its moves.
    conserves: fn(&Value),
    /// The hook calls that a seat is due, as `[hook, arguments...]`, from only what it may know then.
    may_know: fn(&Value, usize) -> Vec<Value>,
    /// Mistakes in the accounts, which `conserves` must notice.
    miscounts: &'static [Forgery],
    /// Gives a secret to the calls of the last seat, as a leaking host would.
    leak: fn(&Value, &mut [Value]),
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

fn numbers(value: &Value) -> Vec<i64> {
    list(value).iter().map(number).collect()
}

fn texts(value: &Value) -> Vec<&str> {
    list(value).iter().map(|text| text.as_str().unwrap()).collect()
}

fn of_players(record: &Value, field: &str) -> Vec<i64> {
    column(&record["players"], field).iter().map(number).collect()
}

/// The round, from 1, in which the seat forfeited.
fn forfeit_round(record: &Value, seat: usize) -> Option<usize> {
    let fault = &record["players"][seat]["fault"];
    (fault["forfeit"] == true).then(|| number(&fault["round"]) as usize)
}

fn add(value: &mut Value, amount: i64) {
    *value = (number(value) + amount).into();
}

fn for_every_game(test: fn(&Value, &Checks)) {
    let listing = Workdir::new().json("games");
    assert_eq!(
        column(&listing["games"], "name"),
        CHECKS.map(|checks| checks.game),
        "each game needs its checks in tests/e2e/conformance"
    );
    list(&listing["games"]).iter().zip(&CHECKS).for_each(|(game, checks)| test(game, checks));
}

#[track_caller]
fn assert_fails(saying: &str, check: impl FnOnce() + std::panic::UnwindSafe) {
    let Err(panic) = catch_unwind(check) else { panic!("a forgery passed: {saying}") };
    assert_has(panic.downcast_ref::<String>().unwrap(), &[saying]);
}

/// A script whose move hooks all have this body.
fn mover(checks: &Checks, body: &str) -> String {
    checks.move_hooks.iter().map(|hook| format!("function {hook}(data) {{ {body} }}\n")).collect()
}

/// For each variant, games at the smallest and largest tables between scripts that move at random
/// and log every hook call. With a spy in each seat, seat order cannot hide a leak.
fn spied_games(game: &Value, checks: &Checks) -> Vec<Value> {
    let spy = texts(&game["hooks"]).into_iter().map(|hook| {
        let answer = if checks.move_hooks.contains(&hook) { checks.random_move } else { "" };
        let log = format!("print(JSON.stringify(['{hook}', ...arguments]))");
        format!("function {hook}(data) {{ {log}; return {answer}; }}\n")
    });
    let dir = Workdir::new();
    dir.write("spy.js", spy.collect::<String>());
    let mut records = Vec::new();
    for flags in checks.variants {
        for (seed, seats) in numbers(&game["seats"]).into_iter().rev().enumerate() {
            let bots = "spy.js ".repeat(seats as usize);
            let record =
                dir.json(&format!("play {bots} --game {} {flags} --seed {seed}", checks.game));
            assert_eq!(column(&record["players"], "fault"), vec![Value::Null; seats as usize]);
            records.push(record);
        }
    }
    records
}

fn ranks_by_score(record: &Value) {
    let scores = of_players(record, "score");
    let ahead_of = |mine: &i64| scores.iter().filter(|&other| other > mine).count() as i64;
    let ranks: Vec<_> = scores.iter().map(|score| 1 + ahead_of(score)).collect();
    assert_eq!(of_players(record, "rank"), ranks, "the ranks for {scores:?}");
}

fn conforms(game: &Value, checks: &Checks) {
    let dir = Workdir::new();
    let flags = format!("--game {} --fuel 20M", checks.game);
    let built_ins = Value::from(column(&game["built_ins"], "name"));
    let (built_ins, partners) = (texts(&built_ins), texts(&game["sparring_partners"]));
    assert!(partners.len() >= 2 && partners.iter().all(|name| built_ins.contains(name)));
    dir.run(&format!("play {} {flags} --set nonsense=1", built_ins[0]))
        .fails(2, &[game["settings"][0]["name"].as_str().unwrap()]);

    for seats in numbers(&game["seats"]) {
        let bots: Vec<_> = built_ins.iter().copied().cycle().take(seats as usize).collect();
        let line = format!("play {} {flags} --seed 7", bots.join(" "));
        let story = dir.run(&format!("{line} --replay game.json"));
        assert_eq!(dir.run(&format!("{line} --json")).ok(), dir.read("game.json"));
        assert_eq!(dir.run("replay game.json").ok(), story.ok());
        dir.run("replay game.json --verify").ok();
        dir.run("replay game.json --html game.html").ok();

        let record: Value = serde_json::from_str(&dir.read("game.json")).unwrap();
        assert!(!list(&record["rounds"]).is_empty());
        assert_eq!(column(&record["players"], "fault"), vec![Value::Null; seats as usize]);
        ranks_by_score(&record);
        (checks.conserves)(&record);
    }

    let partner = partners[0];
    dir.run(&format!("new starter --game {}", checks.game)).ok();
    dir.run(&format!("check starter {flags} --games 2")).ok();
    dir.run(&format!("match starter {partner} {flags} --sprt --games 6")).ok();
    for (kind, body) in [("crash", "throw 1"), ("illegal-move", "return {}"), ("fuel", "for (;;);")]
    {
        dir.write("bad.js", mover(checks, body));
        let record = dir.json(&format!("play bad.js {partner} {flags}"));
        let fault = &record["players"][0]["fault"];
        assert_eq!([&fault["kind"], &fault["hook"]], [kind, checks.move_hooks[0]]);
        assert_eq!((of_players(&record, "rank"), &fault["round"]), (vec![2, 1], &json!(1)));
    }
    let standings = dir.run(&format!("tournament starter bad.js {partner} {flags} --games 4"));
    assert_has(standings.ok(), &["Fault (fuel) by bad"]);
}

#[test]
fn every_game_conforms() {
    for_every_game(conforms);
}

#[test]
fn every_game_ranks_by_score_and_equal_scores_share_a_rank() {
    for_every_game(|game, checks| {
        spied_games(game, checks).iter().for_each(ranks_by_score);

        let dir = Workdir::new();
        dir.write("twin.js", mover(checks, &format!("return {}", checks.tying_move)));
        dir.write("bad.js", mover(checks, "throw 1"));
        let (bots, ranks) = match number(&game["seats"][1]) {
            2 => ("twin.js twin.js", vec![1, 1]),
            _ => ("twin.js bad.js twin.js", vec![1, 3, 1]),
        };
        let mut record = dir.json(&format!("play {bots} --game {}", checks.game));
        assert_eq!(of_players(&record, "rank"), ranks, "{}", checks.game);
        ranks_by_score(&record);
        add(&mut record["players"][0]["rank"], 1);
        assert_fails("the ranks", || ranks_by_score(&record));
    });
}

#[test]
fn every_game_conserves() {
    for_every_game(|game, checks| {
        let records = spied_games(game, checks);
        records.iter().for_each(checks.conserves);
        for (saying, forge) in checks.miscounts {
            let mut forged = records[0].clone();
            forge(&mut forged);
            assert_fails(saying, || (checks.conserves)(&forged));
        }

        // A fault in mid-game has accounts of its own.
        let dir = Workdir::new();
        let late = format!("if (++moves === 3) throw 1; return {}", checks.tying_move);
        dir.write("late.js", mover(checks, &late) + "let moves = 0;");
        let others =
            &texts(&game["sparring_partners"])[..2.min(number(&game["seats"][1]) as usize - 1)];
        let line = format!("play late.js {} --game {} --fuel 20M", others.join(" "), checks.game);
        let record = dir.json(&format!("{line} --seed 7"));
        assert_eq!(forfeit_round(&record, 0), Some(3), "{}", checks.game);
        (checks.conserves)(&record);
    });
}

fn calls_to(record: &Value, seat: usize) -> Vec<Value> {
    log_of(record, seat).iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Calls that equal what was worked out without the secrets cannot depend on them. A new field
/// fails too, until someone has judged it safe.
fn assert_no_more_is_told(calls: &[Value], due: &[Value], whom: &str) {
    for index in 0..calls.len().max(due.len()) {
        let [call, due] = [calls, due].map(|calls| calls.get(index).unwrap_or(&Value::Null));
        assert!(call == due, "{whom} was told {call}, not {due}");
    }
}

#[test]
fn every_game_hides_secrets() {
    for_every_game(|game, checks| {
        let records = spied_games(game, checks);
        for record in &records {
            for seat in 0..list(&record["players"]).len() {
                let whom = format!("{} seat {seat} with {}", checks.game, record["settings"]);
                let due = (checks.may_know)(record, seat);
                assert_no_more_is_told(&calls_to(record, seat), &due, &whom);
            }
        }

        let (record, last) = (&records[0], list(&records[0]["players"]).len() - 1);
        let (mut calls, due) = (calls_to(record, last), (checks.may_know)(record, last));
        (checks.leak)(record, &mut calls);
        assert_fails("was told", || assert_no_more_is_told(&calls, &due, checks.game));
    });
}

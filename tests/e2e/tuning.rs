//! `tune`, and comparing two bots against a field.

use rustix::process::Signal;

use crate::common::{CALLER, Workdir, assert_has, column, wait_until};

/// It beats a bot that always dies, unless it throws the game away. That is least likely at x = 0.7
/// and n = 13.
const PEAKED: &str = "const [x, n] = [param('x', 0.2), param('n', 4)];
    const idle = param('idle', 0);
    const isKeen = Math.random() < Math.exp(-(((x - 0.7) / 0.3) ** 2) - ((n - 13) / 5) ** 2);
    function onTurnStart(data) { return isKeen ? sutda.call(data) : sutda.die(); }";
const FLAGS: &str = "--against quitter.js --set rounds=3";

fn with_peaked() -> Workdir {
    let dir = Workdir::new();
    dir.write("peaked.js", PEAKED)
        .write("quitter.js", "function onTurnStart() { return sutda.die(); }");
    dir
}

#[test]
fn it_finds_a_known_optimum_and_confirms_it_on_fresh_deals() {
    let dir = with_peaked();
    let line = format!("tune peaked.js --param x=0..1 --param n=1..20 {FLAGS} --seed 1");
    let found = dir.json(&format!("{line} --jobs 1"));
    let (x, n) = (found["best"]["x"].as_f64().unwrap(), found["best"]["n"].as_i64().unwrap());
    assert!((x - 0.7).abs() < 0.05 && (n - 13).abs() <= 1, "{found}");
    assert_eq!(found["bot"], format!("peaked.js@n={n},x={x}"));
    let confirmation = &found["confirmation"];
    assert!(found["confirmed"] == true && confirmation["field"]["means"][0].as_f64() > Some(0.95));
    assert_eq!(column(&confirmation["players"], "name"), ["tuned", "defaults", "quitter"]);
    assert_ne!(confirmation["seed"], found["seed"]);
    assert_eq!(found, dir.json(&format!("{line} --jobs 3")));
}

#[test]
fn a_parameter_that_does_nothing_gains_nothing() {
    let dir = with_peaked();
    let line = format!("tune peaked.js@x=0.5,n=12 --param idle=0..9 {FLAGS} --games 400");
    let found = dir.json(&line);
    assert!(
        found["confirmed"] == false && found["confirmation"]["field"]["gain"] == 0.0,
        "{found}"
    );
    assert_eq!(found["no_effect"], serde_json::json!(["idle"]));
    assert_eq!(found["confirmation"]["players"][1]["params"]["x"], "0.5");
    assert_has(dir.run(&line).ok(), &["No gain: these values did exactly as well as the defaults"]);
    let mixed =
        dir.json(&format!("tune peaked.js@n=13 --param x=0..1,idle=0..1 {FLAGS} --games 1000"));
    assert_eq!(mixed["no_effect"], found["no_effect"]);
    let misspelt = dir.run(&line.replace("idle", "idel"));
    assert_has(&misspelt.stderr, &["peaked.js never mentions idel"]);
}

#[test]
fn a_bot_that_loses_every_game_of_combo_is_tuned_by_its_own_score() {
    let dir = Workdir::new();
    dir.write(
        "words.js",
        "function findWord() { return 'b'.repeat(Math.abs(param('at', 0) - 6)).padEnd(9, 'y'); }",
    );
    let line = "tune words.js --game combo --param at=0..9 --against annealing --set turns=1 --fuel 2M --games 300";
    let found = dir.json(line);
    assert!(found["best"]["at"] == 6 && found["confirmed"] == true, "{found}");
}

#[test]
fn an_interrupted_tuning_resumes_to_the_same_answer_and_leaves_a_plot() {
    let dir = with_peaked();
    dir.write("peaked.js", format!("for (let i = 0; i < 20000; i++); {PEAKED}"));
    let line = format!("tune peaked.js@n=13 --param x=0..1 {FLAGS} --games 1500");
    let mut running = dir.spawn(&format!("{line} --out tuning"));
    wait_until("some games are stored", || {
        dir.path("tuning/trials.jsonl").metadata().ok().filter(|file| file.len() > 0)
    });
    running.signal(Signal::INT);
    running.0.wait().unwrap();
    dir.write("tuning/trials.jsonl", dir.read("tuning/trials.jsonl") + "{\"trials\":\"cut sho");

    let resumed = dir.run(&format!("{line} --out tuning --json"));
    assert_has(&resumed.stderr, &["of the search's games came from the folder", "tuning.html"]);
    let found = resumed.json();
    assert_eq!(found, dir.json(&format!("{line} --seed {}", found["seed"].as_str().unwrap())));
    let best = format!("<bdi>x</bdi> = {}", found["best"]["x"]);
    assert_has(&dir.read("tuning/tuning.html"), &[&best, "<polyline", "<circle", "Confirmed"]);
    assert_eq!(dir.json("replay tuning/confirmation")["total"], 250);
    for other in ["replay tuning", "analyze tuning", "match level1 level2 --out tuning"] {
        dir.run(other).fails(1, &["holds a tuning", "confirmation"]);
    }

    dir.run(&format!("{line} --param idle=0..9 --out tuning"))
        .fails(1, &["played with --param x=0.0..1.0, not"]);
    dir.write("peaked.js", PEAKED);
    dir.run(&format!("{line} --out tuning"))
        .fails(1, &["played with peaked@n=13 (sha256", "another --out"]);
}

#[test]
fn a_bad_range_is_refused_and_faults_are_shown() {
    let dir = with_peaked();
    for (range, why) in [
        ("x", "NAME=LOW..HIGH"),
        ("x=1-5", "NAME=LOW..HIGH"),
        ("x=0...5", "NAME=LOW..HIGH"),
        ("x=5..1", "below its high end"),
        ("x=0..inf", "\"inf\" is not a number"),
        ("x=0,1..2", "NAME=LOW..HIGH"),
        ("x=0..1 x=0..2", "given twice"),
    ] {
        dir.run(&format!("tune peaked.js --param {range}")).fails(2, &[why]);
    }
    let broken = dir.run("tune peaked.js@n=many --param x=0..1");
    broken.fails(1, &["faulted in all of its first 368 games", "the parameter n is \"many\""]);
    dir.write("picky.js", format!("if (param('x', 0) > 0.8) throw 'too much'; {CALLER}"));
    let ran = dir.run(&format!("tune picky.js --param x=0..1 {FLAGS} --games 300"));
    let (_, command) = ran.ok().split_once("of the search, the first:\n  sutda-host ").unwrap();
    assert_has(dir.run(command.lines().next().unwrap()).ok(), &["too much"]);
}

#[test]
fn two_bots_play_the_same_games_against_a_field() {
    let dir = with_peaked();
    let field = "--against quitter.js level1 --set rounds=3 --seed 1";
    let (good, poor) = ("peaked.js@n=13,x=0.7", "peaked.js@n=13,x=0.5");
    let fixed = dir.json(&format!("match {good} {poor} {field} --games 100 --out run"));
    assert!(fixed["games"] == 400 && fixed["field"]["shown"] == "stronger", "{fixed}");
    assert_eq!(fixed["pairings"].as_array().unwrap().len(), 4);
    let games = dir.json("replay run --opponent quitter --bot peaked@n=13,x=0.5")["games"].clone();
    let others = dir.json("replay run --opponent quitter")["games"].clone();
    assert_eq!(column(&games, "seed"), column(&others, "seed"));
    assert_eq!(
        column(&games, "players").iter().filter(|it| it[0]["name"] == "quitter").count(),
        50
    );

    for (bots, verdict) in
        [([good, poor], "stronger"), ([poor, good], "weaker"), ([good, good], "undecided")]
    {
        let tested = dir.json(&format!("match {} {field} --sprt", bots.join(" ")));
        assert!(
            tested["sprt"]["verdict"] == verdict && tested["field"]["shown"] == verdict,
            "{tested}"
        );
        assert!(tested["games"].as_u64().is_some_and(|games| games < 3000 && games % 8 == 0));
    }
    let text = dir.run(&format!("match {good} {poor} {field} --sprt"));
    assert_has(
        text.ok(),
        &["x=0.7 is stronger than peaked@n=13,x=0.5.", "The share of the points is", "level1"],
    );
}

#[test]
fn the_interval_shrinks_however_unlike_the_opponents_are() {
    let dir = with_peaked();
    dir.write("caller.js", CALLER).write("crasher.js", "function onTurnStart() { throw 1; }");
    let width = |games: u32| {
        let line = format!(
            "match caller.js quitter.js --against quitter.js crasher.js --set rounds=2 --games {games}"
        );
        let field = &dir.json(&line)["field"];
        assert_eq!(field["gain"], 0.25);
        field["gain_ci"][1].as_f64().unwrap() - field["gain_ci"][0].as_f64().unwrap()
    };
    assert!(width(2000) < width(200) / 3.0);
}

#[test]
fn a_few_games_against_many_seldom_part_equal_bots() {
    let dir = with_peaked();
    dir.write("twin.js", format!("Math.random(); {PEAKED}"));
    let field = "quitter.js ".repeat(12);
    let is_parted = |seed: &u32| {
        let line = format!(
            "match peaked.js@n=13,x=0.45 twin.js@n=13,x=0.45 --against {field} --set rounds=2 --games 4 --seed {seed}"
        );
        dir.json(&line)["field"]["shown"] != "undecided"
    };
    assert!((0..60).filter(is_parted).count() <= 6);
}

#[test]
fn in_combo_the_test_compares_the_two_bots_own_scores() {
    let dir = Workdir::new();
    dir.write("words.js", "function findWord() { return param('word', '').repeat(9); }");
    let line = "match words.js@word=y words.js@word=b --game combo --against annealing --set turns=1 --fuel 1M --sprt --elo0 0 --elo1 50";
    let tested = dir.json(line);
    assert!(tested["field"]["shown"] == "stronger" && tested["field"]["gain"] == 18.0, "{tested}");
}

#[test]
fn a_switch_is_tuned_and_a_folder_of_other_trials_is_left_alone() {
    let dir = with_peaked();
    dir.write("switch.js", "function onTurnStart(data) { return param('keen', false) ? sutda.call(data) : sutda.die(); }");
    let line = format!("tune switch.js --param keen=false..true {FLAGS} --games 100");
    let found = dir.json(&line);
    assert!(
        found["best"]["keen"] == 1 && found["faults"] == 0 && found["confirmed"] == true,
        "{found}"
    );
    dir.write("notes/trials.jsonl", "mine");
    dir.run(&format!("{line} --out notes")).fails(1, &["has a trials.jsonl but no tuning.json"]);
    assert_eq!(dir.read("notes/trials.jsonl"), "mine");
}

#[test]
fn a_gauntlet_prints_a_list() {
    let dir = Workdir::new();
    for number in 0..30 {
        dir.write(&format!("class/student-number-{number}.js"), CALLER);
    }
    let ran = dir.run("tournament class --gauntlet level2 --games 2 --set rounds=5");
    let (_, list) = ran.ok().split_once("level2 against each").unwrap();
    assert_eq!(list.matches("student-number-").count(), 30);
    assert!(list.lines().all(|line| line.len() < 60), "{list}");
}

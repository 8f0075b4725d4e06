//! Entrants who try to take more than their share, or what is not theirs.

use std::os::unix::fs::symlink;

use crate::common::{CALLER, Workdir, assert_has, column, wasm};

fn link(dir: &Workdir, path: &str, target: &str) {
    std::fs::create_dir_all(dir.path(path).parent().unwrap()).unwrap();
    symlink(target, dir.path(path)).unwrap();
}

fn names(list: &serde_json::Value) -> Vec<String> {
    let mut names: Vec<_> =
        column(list, "name").iter().map(|name| name.as_str().unwrap().to_owned()).collect();
    names.sort();
    names
}

#[test]
fn a_link_enters_nobody_elses_code() {
    let dir = Workdir::new();
    for file in [
        "in/bob/bot.js",
        "in/class/dave/bot.js",
        "in/erin/target/x.js",
        "solution.js",
        "far/bot.js",
    ] {
        dir.write(file, CALLER);
    }
    link(&dir, "in/alice/bot.js", "../bob/bot.js");
    link(&dir, "in/class/carol/bot.js", "../dave/bot.js");
    link(&dir, "in/erin/bot.js", "target/x.js");
    link(&dir, "in/frank/bot.js", "../../solution.js");
    link(&dir, "in/grace.js", "bob/bot.js");
    link(&dir, "in/aaron", "bob");
    link(&dir, "in/heidi/src", "../bob");
    link(&dir, "in/ivan", "../far");
    link(&dir, "in/ken/bot.js", "gone.js");
    let summary = dir.json("tournament in --games 2");
    assert_eq!(names(&summary["players"]), ["bob", "dave", "erin", "ivan"]);
    assert_eq!(names(&summary["rejected"]), ["alice", "carol", "frank", "grace", "ken"]);
    assert_eq!(names(&summary["passed_over"]), ["aaron", "erin/target", "heidi/src"]);
    assert_has(summary["rejected"][0]["reason"].as_str().unwrap(), &["alice/bot.js is a link"]);

    // As a shell spells out `in/*` or `in/*/bot.js`.
    link(&dir, "in/judy/src", "../../far");
    for thief in
        ["in/alice", "in/alice/bot.js", "in/aaron", "in/aaron/bot.js", "in/grace.js", "in/judy"]
    {
        let summary = dir.json(&format!("tournament {thief} in/bob level1 --games 2"));
        let left_out = ["rejected", "passed_over"].map(|list| names(&summary[list])).concat();
        assert_eq!((names(&summary["players"]).len(), left_out.len()), (2, 1), "{thief}");
    }
    assert_eq!(names(&dir.json("tournament in/erin in/bob --games 2")["players"]), ["bob", "erin"]);
}

#[test]
fn a_maze_of_links_is_searched_once() {
    let dir = Workdir::new();
    for root in ["top", "deep/alice"] {
        dir.write(&format!("{root}/30/last.js"), CALLER);
        for number in 0..30 {
            for name in ["left", "right"] {
                link(&dir, &format!("{root}/{number}/{name}"), &format!("../{}", number + 1));
            }
        }
        let summary =
            dir.json(&format!("tournament {} level1 --games 2", root.split('/').next().unwrap()));
        assert_eq!(
            (names(&summary["players"]), names(&summary["passed_over"]).len()),
            (vec!["last".to_owned(), "level1".to_owned()], 60)
        );
    }
}

#[test]
fn all_that_instances_hold_counts_against_the_memory_limit() {
    let dir = Workdir::new();
    let globals = "(global (mut i32) (i32.const 0))".repeat(20_000);
    let elements = format!("(func $f) (elem func {})", "$f ".repeat(20_000));
    for contents in [globals, elements] {
        let instances = "(core instance (instantiate $m))".repeat(40);
        dir.write(
            "wide.wasm",
            wasm::level1_with(&format!("(core module $m {contents}) {instances}")),
        );
        // 16 bytes for each, less the first MiB, with level1's own memory.
        let peak = dir.json("check wide.wasm --games 1")["peak"]["memory"].as_u64().unwrap();
        assert!((11_700_000..14_000_000).contains(&peak), "{peak}");
        let fault = &dir.json("play wide.wasm --memory 8MiB")["players"][0]["fault"];
        assert_eq!([&fault["kind"], &fault["hook"]], ["memory", "start-up"]);
        assert_has(fault["message"].as_str().unwrap(), &["instances need 12"]);
    }
}

/// Two subcomponents, one of which can send the other a value of this type.
fn talkers(passed: &str) -> Vec<u8> {
    let memory = r#"(core module $m (memory (export "m") 1)
          (func (export "realloc") (param i32 i32 i32 i32) (result i32) i32.const 0)
          (func (export "hear") (param i32 i32)))
        (core instance $m (instantiate $m))
        (alias core export $m "m" (core memory $memory))
        (alias core export $m "realloc" (core func $realloc))"#;
    wasm::level1_with(&format!(
        r#"(component $listener {memory}
             (func (export "hear") (param "x" {passed}) (canon lift (core func $m "hear") (memory $memory) (realloc $realloc))))
           (component $speaker (import "hear" (func $hear (param "x" {passed}))) {memory}
             (core func $hear (canon lower (func $hear) (memory $memory)))
             (core module $user (import "" "hear" (func (param i32 i32))))
             (core instance (instantiate $user (with "" (instance (export "hear" (func $hear)))))))
           (instance $listener (instantiate $listener))
           (instance (instantiate $speaker (with "hear" (func $listener "hear"))))"#
    ))
}

#[test]
fn strings_between_subcomponents_are_refused_and_bytes_are_not() {
    let dir = Workdir::new();
    for passed in ["string", "(list string)"] {
        // The second time it comes from the cache.
        for _ in 0..2 {
            dir.write("talk.wasm", talkers(passed))
                .run("play talk.wasm")
                .fails(1, &["pass strings", "list<u8>"]);
        }
    }
    dir.write("talk.wasm", talkers("(list u8)")).run("check talk.wasm").ok();

    // As if an earlier release had admitted it.
    let summary = dir.json("match talk.wasm level2 --games 1 --out run");
    dir.write(
        &format!("run/bots/{}", summary["players"][0]["sha256"].as_str().unwrap()),
        talkers("string"),
    );
    dir.run("replay run --number 1").ok();
}

#[test]
fn a_bot_that_is_slow_within_the_limits_of_each_game_uses_up_its_budget() {
    let dir = Workdir::new();
    dir.write("slow.wasm", wasm::thinker(90_000_000));
    let line = "tournament slow.wasm level1 level2 --games 20 --set rounds=8 --seed 7";
    let run = |budget: &str| dir.json(&format!("{line} --out run --cpu-budget {budget}"));
    let short = run("0.3");
    assert_eq!((names(&short["rejected"]), &short["games"]), (vec!["slow".to_owned()], &20.into()));
    assert_has(
        short["rejected"][0]["reason"].as_str().unwrap(),
        &["withdrawn", "its budget was 0.3 s"],
    );
    assert_eq!(run("0.3"), short);
    let again = dir.run(&format!("{line} --out run --cpu-budget 0.31"));
    let played = again.stderr.split_once("20 games came from the folder, and ").unwrap().1;
    assert!((1..40).contains(&played.split(' ').next().unwrap().parse::<u64>().unwrap()));
    assert_eq!(run("600"), dir.json(line));
}

#[test]
fn a_longer_limit_undoes_a_withdrawal_for_good() {
    let dir = Workdir::new();
    dir.write("slow.wasm", wasm::thinker(90_000_000));
    let line = "tournament slow.wasm level1 level2 --games 4 --set rounds=20 --seed 7";
    let run = |seconds: &str| dir.json(&format!("{line} --out run --game-time {seconds}"));
    assert_eq!(names(&run("0.03")["rejected"]), ["slow"]);
    dir.run("replay run --number 5").fails(1, &["was stopped for slow"]);
    let whole = dir.json(line);
    assert!(run("60") == whole && run("0.03") == whole);
    assert_eq!(names(&dir.json("replay run --number 5")["players"]), ["level1", "slow"]);
}

#[test]
fn fuel_that_a_trap_lost_is_not_shown_as_exact() {
    let dir = Workdir::new();
    let spin = "(local $n i32) (loop (br_if 0 (i32.ne (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 10000000))))";
    let player = |ending: &str| {
        dir.write("a.wasm", wasm::bot(&format!("(func $turn-start {spin} {ending})")));
        dir.json("play a.wasm")["players"][0].clone()
    };
    let aborted = player("unreachable");
    assert!(aborted["fuel"].as_u64().unwrap() > 70_000_000 && aborted["fuel_is_partial"].is_null());
    for ending in
        ["(drop (memory.grow (i32.const 9999)))", "(drop (i32.div_u (i32.const 1) (i32.const 0)))"]
    {
        assert_eq!(player(ending)["fuel_is_partial"], true, "{ending}");
    }
    assert_has(dir.run("play a.wasm -q").ok(), &["at least "]);
    assert_has(&dir.run("check a.wasm --games 1").stdout, &["fuel may be higher"]);
}

//! What a resumed run may not give away, and what it must keep.

use serde_json::Value;

use crate::common::{CALLER, Workdir, assert_has, column};

fn field() -> Workdir {
    let dir = Workdir::new();
    dir.write("in/alice.js", CALLER).write("in/bob.js", CALLER).write("in/carol.js", CALLER);
    dir
}

fn games(dir: &Workdir, numbers: std::ops::RangeInclusive<u32>) -> Vec<Value> {
    numbers.map(|number| dir.json(&format!("replay run --number {number}"))).collect()
}

fn deals(records: &[Value]) -> std::collections::HashSet<&str> {
    records
        .iter()
        .map(|record| record["seed"].as_str().unwrap().split('-').next().unwrap())
        .collect()
}

#[test]
fn a_late_fix_meets_deals_that_nobody_has_seen() {
    let dir = field();
    let line = "tournament in --games 2 --out run";
    let seed = dir.json(line)["seed"].as_str().unwrap().to_owned();
    let mut seen = games(&dir, 1..=6);
    // Naming the drawn seed does not make it the organiser's.
    for (file, flags, last) in
        [("bob", "", 10), ("bob", &*format!("--seed {seed}"), 14), ("dave", "", 20)]
    {
        dir.write(&format!("in/{file}.js"), format!("{CALLER}// {last}"));
        let ran = dir.run(&format!("{line} {flags} --json"));
        assert_has(&ran.stderr, &[&format!("deals that nobody has seen: {file}")]);
        let new = games(&dir, seen.len() as u32 + 1..=last);
        assert!(deals(&new).len() == 1 && deals(&new).is_disjoint(&deals(&seen)));
        seen.extend(new);
        let again = dir.run(&format!("{line} --json"));
        assert!(again.json() == ran.json() && again.stderr.contains("and 0 were played now"));
    }
}

#[test]
fn with_a_chosen_seed_a_late_fix_meets_the_same_deals_and_a_warning() {
    let dir = field();
    let first = dir.run("tournament in --games 2 --out run --seed 7");
    assert!(!first.stderr.contains("warning"));
    dir.write("in/bob.js", format!("{CALLER};"));
    assert_has(
        &dir.run("tournament in --games 2 --out run").stderr,
        &["warning:", "--seed", "bob"],
    );
    assert_eq!(deals(&games(&dir, 1..=10)).len(), 1);
}

#[test]
fn a_number_stays_with_its_game() {
    for (flags, bot) in [
        ("", CALLER),
        ("--game numfield --set turns=3", "const initial_turn = () => 1, turn = initial_turn;"),
    ] {
        let dir = Workdir::new();
        ["alice", "bob", "carol"]
            .iter()
            .for_each(|name| _ = dir.write(&format!("in/{name}.js"), bot));
        let run =
            |games: u32| dir.json(&format!("tournament in --games {games} --out run {flags}"));
        let count = run(2)["games"].as_u64().unwrap() as u32;
        let first = games(&dir, 1..=count);

        std::fs::remove_file(dir.path("in/alice.js")).unwrap();
        dir.write("in/alice.ts", format!("{bot} throw 1;")).write("in/0.js", bot);
        let example = &run(4)["fault_examples"][0];
        assert_eq!(games(&dir, 1..=count), first);
        assert!(example["number"].as_u64().unwrap() > count.into());
        assert_eq!(
            dir.json(&format!("replay run --number {}", example["number"]))["seed"],
            example["seed"]
        );
        assert_has(&dir.run("replay run --number 1").stderr, &["this game no longer counts"]);

        std::fs::remove_file(dir.path("in/bob.js")).unwrap();
        let counts = || {
            !dir.run(&format!("replay run --number {}", example["number"]))
                .stderr
                .contains("no longer counts")
        };
        assert!(counts());
        dir.write("in/0.js", format!("{bot};"));
        run(1);
        assert!(!counts());
        assert_eq!(games(&dir, 1..=count), first);
    }
}

#[test]
fn the_report_shows_no_seed_and_nothing_from_anyones_files() {
    let dir = field();
    dir.write("in/dave.js", "const SECRET = 0.73 +;")
        .write(
            "in/erin.js",
            "function SECRET() { throw new Error('SECRET'); } const onTurnStart = () => SECRET();",
        )
        .write("in/frank.js", "const onTurnStart = () => ({action: 'SECRET'});")
        .write("in/grace/src/lib.rs", "")
        .write("in/alice/SECRET.txt", "");
    let ran = dir.run("tournament in --games 2 --out run --json");
    let summary = ran.json();
    assert_eq!(dir.read("run/summary.json").matches("SECRET").count(), 5);
    assert_has(&ran.stderr, &["safe to publish"]);
    assert_has(
        &dir.read("run/report.html"),
        &["dave</b>: its file was not admitted", "onTurnStart: crashed"],
    );

    let seeds = column(&summary["fault_examples"], "seed");
    let seeds = seeds.iter().chain([&summary["seed"]]).map(|seed| &seed.as_str().unwrap()[..32]);
    for secret in seeds.chain(["SECRET", "0.73 +", "in/grace"]) {
        assert!(
            !(dir.read("run/report.html") + &dir.read("run/standings.csv")).contains(secret),
            "{secret}"
        );
    }
}

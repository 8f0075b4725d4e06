//! What a resumed run may not give away, and what it must keep.

use serde_json::Value;

use crate::common::{CALLER, Desk, assert_has, column};

fn field() -> Desk {
    let desk = Desk::new();
    desk.write("in/alice.js", CALLER).write("in/bob.js", CALLER).write("in/carol.js", CALLER);
    desk
}

fn games(desk: &Desk, numbers: std::ops::RangeInclusive<u32>) -> Vec<Value> {
    numbers.map(|number| desk.json(&format!("replay run --number {number}"))).collect()
}

fn deals(records: &[Value]) -> std::collections::HashSet<&str> {
    records
        .iter()
        .map(|record| record["seed"].as_str().unwrap().split('-').next().unwrap())
        .collect()
}

#[test]
fn a_late_fix_meets_deals_that_nobody_has_seen() {
    let desk = field();
    let line = "tournament in --games 2 --out run";
    let seed = desk.json(line)["seed"].as_str().unwrap().to_owned();
    let mut seen = games(&desk, 1..=6);
    // Naming the drawn seed does not make it the organiser's.
    for (file, flags, last) in
        [("bob", "", 10), ("bob", &*format!("--seed {seed}"), 14), ("dave", "", 20)]
    {
        desk.write(&format!("in/{file}.js"), format!("{CALLER}// {last}"));
        let ran = desk.run(&format!("{line} {flags} --json"));
        assert_has(&ran.stderr, &[&format!("deals that nobody has seen: {file}")]);
        let new = games(&desk, seen.len() as u32 + 1..=last);
        assert!(deals(&new).len() == 1 && deals(&new).is_disjoint(&deals(&seen)));
        seen.extend(new);
        let again = desk.run(&format!("{line} --json"));
        assert!(again.json() == ran.json() && again.stderr.contains("and 0 were played now"));
    }
}

#[test]
fn with_a_chosen_seed_a_late_fix_meets_the_same_deals_and_a_warning() {
    let desk = field();
    let first = desk.run("tournament in --games 2 --out run --seed 7");
    assert!(!first.stderr.contains("warning"));
    desk.write("in/bob.js", format!("{CALLER};"));
    assert_has(
        &desk.run("tournament in --games 2 --out run").stderr,
        &["warning:", "--seed", "bob"],
    );
    assert_eq!(deals(&games(&desk, 1..=10)).len(), 1);
}

#[test]
fn a_number_stays_with_its_game() {
    for (flags, bot) in [
        ("", CALLER),
        ("--game numfield --set turns=3", "const initial_turn = () => 1, turn = initial_turn;"),
    ] {
        let desk = Desk::new();
        ["alice", "bob", "carol"]
            .iter()
            .for_each(|name| _ = desk.write(&format!("in/{name}.js"), bot));
        let run =
            |games: u32| desk.json(&format!("tournament in --games {games} --out run {flags}"));
        let count = run(2)["games"].as_u64().unwrap() as u32;
        let first = games(&desk, 1..=count);

        std::fs::remove_file(desk.path("in/alice.js")).unwrap();
        desk.write("in/alice.ts", format!("{bot} throw 1;")).write("in/0.js", bot);
        let example = &run(4)["fault_examples"][0];
        assert_eq!(games(&desk, 1..=count), first);
        assert!(example["number"].as_u64().unwrap() > count.into());
        assert_eq!(
            desk.json(&format!("replay run --number {}", example["number"]))["seed"],
            example["seed"]
        );
        assert_has(&desk.run("replay run --number 1").stderr, &["this game no longer counts"]);

        std::fs::remove_file(desk.path("in/bob.js")).unwrap();
        let counts = || {
            !desk
                .run(&format!("replay run --number {}", example["number"]))
                .stderr
                .contains("no longer counts")
        };
        assert!(counts());
        desk.write("in/0.js", format!("{bot};"));
        run(1);
        assert!(!counts());
        assert_eq!(games(&desk, 1..=count), first);
    }
}

#[test]
fn the_report_shows_no_seed_and_nothing_from_anyones_files() {
    let desk = field();
    desk.write("in/dave.js", "const SECRET = 0.73 +;")
        .write(
            "in/erin.js",
            "function SECRET() { throw new Error('SECRET'); } const onTurnStart = () => SECRET();",
        )
        .write("in/frank.js", "const onTurnStart = () => ({action: 'SECRET'});")
        .write("in/grace/src/lib.rs", "")
        .write("in/alice/SECRET.txt", "");
    let ran = desk.run("tournament in --games 2 --out run --json");
    let summary = ran.json();
    assert_eq!(desk.read("run/summary.json").matches("SECRET").count(), 5);
    assert_has(&ran.stderr, &["safe to publish"]);
    assert_has(
        &desk.read("run/report.html"),
        &["dave</b>: its file was not admitted", "onTurnStart: crashed"],
    );

    let seeds = column(&summary["fault_examples"], "seed");
    let seeds = seeds.iter().chain([&summary["seed"]]).map(|seed| &seed.as_str().unwrap()[..32]);
    for secret in seeds.chain(["SECRET", "0.73 +", "in/grace"]) {
        assert!(
            !(desk.read("run/report.html") + &desk.read("run/standings.csv")).contains(secret),
            "{secret}"
        );
    }
}

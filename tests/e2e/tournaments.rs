//! Tournaments over folders, and runs that are stopped and resumed.

use rustix::process::Signal;

use crate::common::{CALLER, Workdir, assert_has, column, offered_command, wait_until};

#[test]
fn no_file_in_a_folder_vanishes_silently() {
    let dir = Workdir::new();
    dir.write("in/alice/bot.js", CALLER)
        .write("in/class/bob/bot.ts", CALLER)
        .write("in/carol.mjs", CALLER);
    dir.write("in/dave/bot.js", "function (")
        .write("in/erin/src/lib.rs", "")
        .write("in/notes.txt", "");
    dir.write("in/alice/node_modules/x/index.js", "").write("in/class/bob/types.d.ts", "");
    std::os::unix::fs::symlink("..", dir.path("in/alice/loop")).unwrap();
    let summary = dir.json("tournament in level3 --games 4 --seed 7");

    assert_eq!(column(&summary["players"], "name"), ["level3", "alice", "bob", "carol"]);
    assert_eq!(column(&summary["players"], "rank"), [1, 2, 2, 2]);
    assert_eq!(
        (&summary["games"], &summary["settings"]["rules"]),
        (&24.into(), &"table-stakes".into())
    );
    assert_eq!(column(&summary["rejected"], "name"), ["dave", "erin"]);
    assert_has(
        &summary["rejected"].to_string(),
        &["dave/bot.js:1: SyntaxError", "sutda-host build --isolated in/erin -o erin.wasm"],
    );
    assert_eq!(
        column(&summary["passed_over"], "name"),
        ["alice/loop", "alice/node_modules", "class/bob/types.d.ts", "notes.txt"]
    );
    insta::assert_snapshot!(dir.run("tournament in level3 --games 4 --seed 7").ok());
}

#[test]
fn the_order_of_arguments_changes_nothing_and_a_gauntlet_plays_only_one_bots_games() {
    let dir = Workdir::new();
    assert_eq!(
        dir.json("tournament level1 level2 level3 --seed 7"),
        dir.json("tournament level3 level1 level2 --seed 7 -j1")
    );
    for others in ["level1 level2", "level1 level2 level3"] {
        let summary = dir.json(&format!("tournament {others} --gauntlet level3 --games 3"));
        assert!(
            column(&summary["pairings"], "players")
                .iter()
                .all(|pair| pair.to_string().contains("level3"))
        );
        assert_eq!(summary["games"], 6);
    }
}

#[test]
fn the_first_fault_of_each_kind_comes_with_a_command_that_shows_it() {
    let dir = Workdir::new();
    dir.write(
        "flaky.js",
        "function onTurnStart(d) { return Math.random() < 0.02 ? null : sutda.call(d); }",
    );
    for out in ["", "--out run"] {
        let ran =
            dir.run(&format!("tournament level1 flaky.js level2 --seed 7 --set money=500 {out}"));
        let fault =
            ran.ok().lines().find(|line| line.contains("forfeits in round")).unwrap().trim();
        assert_has(dir.run(offered_command(&ran.stdout, "Replay it")).ok(), &[fault]);
    }
    std::fs::remove_file(dir.path("flaky.js")).unwrap();
    assert_eq!(column(&dir.json("replay run --number 1")["players"], "name"), ["flaky", "level1"]);
    dir.run("replay run --number 151").fails(1, &["the run has 150 games"]);
}

/// Starts a run in the folder `run` twice, and ends it by Ctrl-C and then by force.
pub fn interrupt_and_kill(dir: &Workdir, line: &str) {
    let journal_bytes = || dir.path("run/games.jsonl").metadata().map_or(0, |file| file.len());
    for (signal, code) in [(Signal::INT, Some(130)), (Signal::KILL, None)] {
        let (before, mut run) = (journal_bytes(), dir.spawn(&format!("{line} --out run -j1")));
        wait_until("games are written", || (journal_bytes() > before + 2000).then_some(()));
        run.signal(Signal::STOP);
        dir.run(&format!("{line} --out run")).fails(1, &["another run is using it"]);
        dir.run("replay run --number 1").ok();
        run.signal(Signal::CONT);
        run.signal(signal);
        assert_eq!(run.0.wait().unwrap().code(), code);
    }
}

#[test]
fn a_stopped_run_resumes_to_the_summary_of_an_unbroken_one() {
    let dir = Workdir::new();
    dir.copy("bots/sutda/odds.js");
    let line = "tournament odds.js level1 level2 --games 4000";
    interrupt_and_kill(&dir, line);
    let resumed = dir.json(&format!("{line} --out run"));
    assert_eq!(resumed, dir.json(&format!("{line} --seed {}", resumed["seed"].as_str().unwrap())));
    assert_eq!(resumed.to_string() + "\n", dir.read("run/summary.json"));
    assert_eq!(
        dir.read("run/games.jsonl").lines().filter(|line| line.ends_with('}')).count(),
        12_000
    );
}

#[test]
fn only_the_pairings_of_a_corrected_or_added_bot_are_played() {
    let dir = Workdir::new();
    dir.write("in/a.js", CALLER).write("in/b.js", CALLER).write("in/<i>c.js", CALLER);
    let line = "tournament in level2 --games 10 --seed 7";
    let run = |flags: &str| dir.run(&format!("{line} --out in/run {flags}"));
    run("").ok();
    dir.write("in/b.js", "function onTurnStart() { throw '<script>'; }");
    assert_has(&run("").stderr, &["30 games came from the folder, and 30 were played now"]);
    dir.write("in/0.js", CALLER);
    let grown = run("--json");
    assert_has(&grown.stderr, &["60 games came from the folder, and 40 were played now"]);

    run("--set money=50").fails(1, &["money=100, not money=50"]);
    run("--fuel 1M").fails(1, &["--fuel 100000000, not --fuel 1000000"]);
    let report = dir.read("in/run/report.html");
    assert!(
        report.contains("<svg")
            && !["<script>", "<i>", "http:", "https:"].iter().any(|part| report.contains(part))
    );
    assert_eq!(dir.read("in/run/standings.csv").lines().count(), 6);

    let manifest = dir.read("in/run/run.json");
    dir.write("in/run/run.json", manifest.replace("prices-", "prices-9"));
    run("").fails(1, &["the engine rules-1+prices-9"]);
    dir.run("replay in/run --number 1").ok();
    dir.write("in/run/run.json", manifest.replace("\"format\": 3", "\"format\": 4"));
    run("").fails(1, &["upgrade"]);
    std::fs::remove_dir_all(dir.path("in/run")).unwrap();
    // Only the games' numbers differ from a fresh run's, since a number is never given out twice.
    let (mut grown, fresh) = (grown.json(), dir.json(line));
    assert!(grown["fault_examples"][0]["number"].as_u64().unwrap() > 60);
    grown["fault_examples"][0]["number"] = fresh["fault_examples"][0]["number"].clone();
    assert_eq!(grown, fresh);
}

#[test]
fn the_sprt_stops_early_and_at_the_same_game_on_any_number_of_threads() {
    let dir = Workdir::new();
    for (bots, verdict) in
        [("level3 level1", "stronger"), ("level2 level3", "weaker"), ("level2 level2", "undecided")]
    {
        let [one, many] =
            [1, 4].map(|jobs| dir.json(&format!("match {bots} --sprt --seed 7 --jobs {jobs}")));
        assert!(
            one == many
                && one["sprt"]["verdict"] == verdict
                && one["games"].as_u64().unwrap() < 2000,
            "{one}"
        );
    }
}

#[test]
fn two_hundred_entrants_work() {
    let dir = Workdir::new();
    for number in 0..200 {
        dir.write(
            &format!("in/{number}.js"),
            format!("function onTurnStart(d) {{ return sutda.raise(d, {number} % 30); }}"),
        );
    }
    let summary = dir.json("tournament in --games 2 --set rounds=1 --out run");
    assert_eq!(
        (&summary["games"], summary["pairings"].as_array().unwrap().len()),
        (&39_800.into(), 19_900)
    );
}

#[test]
fn each_entrants_path_is_shown_and_two_from_one_folder_are_noted() {
    let dir = Workdir::new();
    let long = "Introduction to Game Theory 2027 Spring - Assignment 3 Sutda Bot";
    for path in [
        "mina/one.js",
        "mina/two.js",
        "=leo/hw3/bot.js",
        &format!("{long} - Kai/bot.js"),
        &format!("{long} - Sam/bot.js"),
    ] {
        dir.write(&format!("in/class/{path}"), CALLER);
    }
    let summary = dir.json("tournament in --games 2 --seed 1 --out run");
    let path_of = |name: &str| {
        summary["players"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["path"]
            .clone()
    };
    assert_eq!(path_of("hw3"), "class/=leo/hw3/bot.js");
    assert_eq!(path_of("…Kai"), format!("class/{long} - Kai/bot.js"));
    let note =
        "The folder class/mina gave 2 entrants: one, two. `grade` enters one for each student.";
    assert_eq!(summary["notes"], serde_json::json!([note]));
    assert_has(&dir.read("run/standings.csv"), &["win_rate_high,path\n", ",class/mina/two.js\n"]);
    assert_has(&dir.read("run/report.html"), &["class/=leo/hw3/bot.js"]);

    dir.run("tournament in/class --games 2 --out other").ok();
    assert_has(&dir.read("other/standings.csv"), &[",'=leo/hw3/bot.js\n"]);
}

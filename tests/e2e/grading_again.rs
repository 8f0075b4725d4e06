//! `grade` into a folder that has a result already.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::common::class::{name, student, tweaked};
use crate::common::{CALLER, Workdir, assert_has, column};

const GRADE: &str = "grade in --out out --games 4 --set rounds=10 --baseline level2";

fn class_of(students: usize) -> Workdir {
    let dir = Workdir::new();
    (0..students)
        .for_each(|it| _ = dir.write(&format!("in/{}/bot.js", name(it)), tweaked("js", it)));
    dir
}

/// Of the games that count, those with or without this student.
fn deals(dir: &Workdir, run: &str, student: &str, has_student: bool) -> BTreeSet<String> {
    let listed = dir.json(&format!("replay {run}"));
    let is_in = |game: &&Value| column(&game["players"], "name").contains(&json!(student));
    let games = listed["games"].as_array().unwrap().iter().filter(|it| is_in(it) == has_student);
    games.map(|game| game["seed"].as_str().unwrap()[..32].to_owned()).collect()
}

#[test]
fn a_late_fix_plays_only_its_own_games_on_fresh_deals_and_the_earlier_result_is_kept() {
    let (dir, late) = (class_of(4), name(3));
    dir.write(&format!("in/{late}/bot.js"), "function onTurnStart( {");
    assert_eq!(dir.json(GRADE)["played_now"], (3 + 3) * 4);
    let earlier = ["grades.csv", "public/index.html", &format!("feedback/{late}.html")]
        .map(|it| (it.to_owned(), dir.read(&format!("out/{it}"))));

    dir.write(&format!("in/{late}/bot.js"), CALLER);
    let grades = dir.json(GRADE);
    assert_eq!(
        (&grades["played_now"], &grades["games"]),
        (&json!((3 + 1) * 4), &json!((6 + 4) * 4))
    );
    assert_eq!(grades["changes"][0]["name"], late);
    assert_has(
        grades["changes"][0]["change"].as_str().unwrap(),
        &["was failed, now played; rank "],
    );
    for run in ["out/run", "out/baselines/level2"] {
        let [own, others] = [true, false].map(|has_student| deals(&dir, run, &late, has_student));
        assert!(own.len() == 2 && others.len() == 2 && own.is_disjoint(&others));
    }
    assert_eq!(grades["earlier_result"], "out/history/1");
    for (path, text) in earlier {
        assert_eq!(dir.read(&format!("out/history/1/{path}")), text);
    }
    assert_has(&dir.read("out/history/1/changes.txt"), &[&format!("{late}: was failed")]);

    dir.write(&format!("in/{late}/bot.js"), tweaked("js", 9));
    let shown = student(&grades, &late)["shown_games"][0].clone();
    fs::remove_dir_all(dir.path(&format!("in/{}", name(0)))).unwrap();
    let ran = dir.run(GRADE);
    assert_has(
        ran.ok(),
        &[&format!("{late}: a new bot; rank "), &format!("{}: no longer in the class", name(0))],
    );
    assert_has(&ran.stderr, &["of 24 games, 12 had to be played now", "kept in out/history/2"]);
    assert_eq!(dir.read_all("out/feedback").len(), 3);
    let run = if shown["baseline"].is_null() { "run" } else { "baselines/level2" };
    let record = dir.json(&format!("replay out/{run} --number {}", shown["number"]));
    assert_has(
        &dir.read(&format!("out/history/2/feedback/{late}.html")),
        &[record["seed"].as_str().unwrap()],
    );
}

#[test]
fn in_a_large_class_games_grow_only_with_its_size_and_a_newcomer_plays_only_its_own() {
    let dir = class_of(30);
    let line = "grade in --out out --games 2 --set rounds=5 --opponents 6";
    let played = |student: &Value| {
        ["wins", "draws", "losses"].map(|it| student[it].as_u64().unwrap()).iter().sum::<u64>()
    };
    let grades = dir.json(line);
    assert!(grades["students"].as_array().unwrap().iter().all(|it| (4..=12).contains(&played(it))));
    assert!((120..=180).contains(&grades["games"].as_u64().unwrap()));

    dir.write("in/Late.js", CALLER);
    let grades = dir.json(line);
    assert_eq!(grades["played_now"], played(student(&grades, "Late")));
}

#[test]
fn a_teachers_own_files_and_edits_are_never_lost() {
    let dir = class_of(2);
    dir.write("out/grades.csv", "my marks");
    dir.run(GRADE).fails(1, &["out: it has a grades.csv that is no grading's"]);
    assert_eq!(
        Vec::from_iter(dir.read_all("out")),
        [("grades.csv".to_owned(), "my marks".to_owned())]
    );

    fs::remove_file(dir.path("out/grades.csv")).unwrap();
    dir.run(GRADE).ok();
    dir.write("out/grades.csv", "my marks");
    dir.run(GRADE).ok();
    assert_eq!(dir.read("out/history/1/grades.csv"), "my marks");

    let result = dir.read("out/grades.json");
    dir.run(&GRADE.replace("rounds=10", "rounds=11")).fails(1, &["rounds=10", "rounds=11"]);
    fs::create_dir(dir.path("empty")).unwrap();
    dir.run(&GRADE.replace(" in ", " empty ")).fails(1, &["empty holds no submission"]);
    dir.write("other/ana.js", CALLER).write("other/ben.js", CALLER);
    dir.run(&GRADE.replace(" in ", " other "))
        .fails(1, &["2 of the 2 submissions that out has graded"]);
    dir.run("grade in --out in").fails(2, &["cannot be the download itself"]);
    assert_eq!(dir.read("out/grades.json"), result);
    assert_has(
        &dir.run(&GRADE.replace(" --baseline level2", "")).stderr,
        &["had the --baseline level2"],
    );
}

#[test]
fn the_out_folder_may_lie_in_the_download() {
    let dir = class_of(2);
    for out in ["in/one", "in/one", "in/other"] {
        let grades = dir.json(&GRADE.replace("--out out", &format!("--out {out}")));
        assert_eq!(column(&grades["students"], "name"), [name(0), name(1)]);
    }
}

#[test]
fn a_grading_of_the_first_format_goes_on() {
    let dir = Workdir::with_stored("grading-1");
    let stored: Value = serde_json::from_str(&dir.read("out/grades.json")).unwrap();
    let grades =
        dir.json("grade in --out out --games 2 --set rounds=5 --opponents 2 --baseline level1");
    assert_eq!((&grades["played_now"], &grades["changes"]), (&json!(0), &json!([])));
    for field in ["alias", "rank", "elo", "sha256", "baselines"] {
        assert_eq!(column(&grades["students"], field), column(&stored["students"], field));
    }
}

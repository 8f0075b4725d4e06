//! `grade`: who sent what, in each platform's download, and which file is the bot.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use serde_json::{Value, json};

use crate::common::class::{student, tweaked, zip_of};
use crate::common::{CALLER, Workdir, assert_has, column};

const GRADE: &str = "--out out --games 2 --set rounds=5";
const IMPORTER: &str =
    "from odds import choose\n\ndef on_turn_start(data):\n    return choose(data)\n";
const HELPER: &str = "def choose(data):\n    return data.call()\n";

/// The same files must give the same grades as a folder and as a zip.
fn graded(files: &[(&str, &[u8])], roster: Option<&str>) -> Value {
    let dir = Workdir::new();
    files.iter().for_each(|(path, bytes)| _ = dir.write(&format!("in/{path}"), bytes));
    dir.write("in.zip", zip_of(files)).write("roster.csv", roster.unwrap_or_default());
    let roster = roster.map_or("", |_| "--roster roster.csv");
    let [folder, zip] =
        ["in", "in.zip"].map(|it| dir.json(&format!("grade {it} {GRADE} {roster}")));
    assert_eq!(folder["students"], zip["students"]);
    folder
}

fn with_callers(paths: &[&'static str]) -> Vec<(&'static str, &'static [u8])> {
    paths.iter().map(|path| (*path, CALLER.as_bytes())).collect()
}

fn names_of_players(grades: &Value) -> Vec<Value> {
    assert!(column(&grades["students"], "status").iter().all(|it| it == "played"), "{grades}");
    column(&grades["students"], "name")
}

#[test]
fn each_platforms_names_give_one_entry_for_each_student() {
    let decomposed = "\u{1100}\u{1175}\u{11b7}\u{1112}\u{1161}\u{1102}\u{1161}_105_assignsubmission_file_/final/bot.js";
    let moodle = [
        "Course/Mina Ahn_101_assignsubmission_file_/hw3/bot.js",
        "Course/Mina Ahn_101_assignsubmission_onlinetext_/onlinetext.html",
        "Course/Leo Bae_102_assignsubmission_file_mybot.js",
        "Course/Leo Bae_103_assignsubmission_file/test.js",
        "Course/index.html",
        "__MACOSX/Course/._x.js",
    ];
    let classroom = [
        "sutda-submissions/sutda-kim-a/bot.js",
        "sutda-submissions/sutda-kim-b/bot.js",
        "sutda-submissions/sutda-lee/src/main.js",
    ];
    let long = [
        "Game Theory 2027 - Assignment 3 - Leo Bae/bot.js",
        "Game Theory 2027 - Assignment 3 - Mina Ahn/bot.js",
    ];
    for (paths, names) in [
        (&moodle[..], &["Leo Bae (102)", "Leo Bae (103)", "Mina Ahn"][..]),
        (&[decomposed], &["김하나"]),
        (&["ahnmina_101_5001_bot.js", "baeleo_LATE_102_5002_my_bot-2.js"], &["ahnmina", "baeleo"]),
        (&classroom, &["kim-a", "kim-b", "lee"]),
        (&long, &["Leo Bae", "Mina Ahn"]),
        (
            &["leo/mine/bot.js", "mina/mine/bot.js", "sam.js", "sam.pdf", "kai.js.txt", "notes.md"],
            &["kai", "leo", "mina", "sam"],
        ),
    ] {
        assert_eq!(names_of_players(&graded(&with_callers(paths), None)), names);
    }
}

#[test]
fn canvas_files_that_were_handed_in_again_still_import_each_other() {
    let files = [
        ("ahnmina_101_5001_bot-1.py", IMPORTER.as_bytes()),
        ("ahnmina_101_5002_odds-1.py", HELPER.as_bytes()),
        ("baeleo_LATE_102_5003_bot.js", CALLER.as_bytes()),
    ];
    let roster = "Student,ID,SIS User ID\n    Points Possible,,\n\"Ahn, Minah\",101,A7\n\"Bae, Leo\",102,A8\n\"Student, Test\",9,\n";
    let grades = graded(&files, Some(roster));
    assert_eq!(names_of_players(&grades), ["Ahn, Minah", "Bae, Leo"]);
    assert_eq!(column(&grades["students"], "id"), ["A7", "A8"]);
    assert_eq!(grades["students"][1]["notes"], json!(["the platform marks it as late"]));
}

#[test]
fn archives_are_opened_at_any_depth_and_their_litter_is_left_out() {
    let inner = zip_of(&[
        ("봇/bot.py", IMPORTER),
        ("봇/odds.py", HELPER),
        ("봇/node_modules/x/bot.js", CALLER),
        ("../up.js", CALLER),
    ]);
    let outer = zip_of(&[("report.pdf", &b"%PDF"[..]), ("code.zip", &inner)]);
    let dir = Workdir::new();
    dir.write("mine/bot.js", CALLER);
    assert!(
        Command::new("tar")
            .current_dir(dir.path(""))
            .args(["czf", "it.tgz", "mine"])
            .status()
            .unwrap()
            .success()
    );
    let tar = fs::read(dir.path("it.tgz")).unwrap();
    let grades = graded(&[("mina.zip", &outer), ("leo.tar.gz", &tar), ("sam.rar", b"Rar!")], None);
    let files = json!(["leo.tar.gz/mine/bot.js", "mina.zip/code.zip/봇/bot.py", null]);
    assert_eq!(json!(column(&grades["students"], "file")), files);
    assert_eq!(column(&grades["students"], "status"), ["played", "played", "failed"]);
    assert_has(&student(&grades, "mina")["notes"].to_string(), &["../up.js leads out of the zip"]);
    assert_has(&student(&grades, "sam")["reason"].to_string(), &["sam.rar was not opened"]);
}

#[test]
fn a_zip_from_korean_windows_keeps_its_names() {
    let mut zip = zip_of(&[("XXXXXX_105_assignsubmission_file_/YYYY.js", CALLER)]);
    for (mark, name) in [("XXXXXX", "김하나"), ("YYYY", "섯다")] {
        while let Some(at) = zip.windows(mark.len()).position(|it| it == mark.as_bytes()) {
            zip[at..at + mark.len()].copy_from_slice(&encoding_rs::EUC_KR.encode(name).0);
        }
    }
    let grades = Workdir::new().write("in.zip", zip).json(&format!("grade in.zip {GRADE}"));
    assert_eq!(student(&grades, "김하나")["file"], "섯다.js");
}

#[test]
fn the_choice_among_several_bots_is_explained() {
    let starter = include_str!("../../guest-sdk/js/starters/sutda.js");
    let numfield = include_str!("../../guest-sdk/js/starters/numfield.js");
    for (chosen, other, its_text, why) in [
        ("mine.js", "bot.js", numfield, "it has this game's hooks"),
        ("mine.js", "bot.js", starter, "the other is an unchanged starter"),
        ("hw/mine.js", "bot_old.js", CALLER, "the other is named like an old version"),
        ("bot.bundle.js", "bot.js", CALLER, "it is the bundle"),
        ("src/main.ts", "dist/main.js", CALLER, "it is source"),
        ("bot_final.js", "bot.js", CALLER, "it is named as final"),
        ("mine.js", "tries/bot.js", CALLER, "it lies nearer the top"),
        ("bot.js", "caller.js", CALLER, "it has the usual name"),
        ("v10.js", "v9.js", CALLER, "it is named as the later version"),
        ("bot (2).js", "bot.js", CALLER, "it is named as the later version"),
        ("bot.js", "semifinal/rival.js", CALLER, "it lies nearer the top"),
        (
            "hw3.js",
            "simple.js",
            "function onTurnStart() {}",
            "it is the longer source, so this is a guess",
        ),
    ] {
        let dir = Workdir::new();
        dir.write(&format!("in/mina/{chosen}"), CALLER)
            .write(&format!("in/mina/{other}"), its_text);
        let grades = dir.write("in/leo.js", CALLER).json(&format!("grade in {GRADE}"));
        let mina = student(&grades, "mina");
        assert_eq!((&mina["file"], &mina["status"]), (&json!(chosen), &json!("played")));
        assert_has(
            &mina["notes"].to_string(),
            &[&format!("{chosen} was chosen over {other}: {why}")],
        );
    }
}

#[test]
fn only_a_build_of_the_chosen_source_stands_in_for_it() {
    let needs_package = format!("import pad from 'left-pad';\npad();\nexport {CALLER}");
    let files = [
        ("mina/src/main.ts", needs_package.as_bytes()),
        ("mina/dist/main.js", CALLER.as_bytes()),
        ("leo/bot.js", b"function onTurnStart( {"),
        ("leo/older.js", CALLER.as_bytes()),
        ("leo/strong.wasm", include_bytes!("../../bots/sutda/built-in/level3.wasm")),
    ];
    let grades = graded(&files, None);
    assert_eq!(column(&grades["students"], "status"), ["failed", "played"]);
    assert_has(
        &student(&grades, "mina")["notes"].to_string(),
        &["dist/main.js plays after all", "left-pad"],
    );
}

#[test]
fn no_link_or_import_reaches_a_classmates_work() {
    let dir = Workdir::new();
    dir.write("in/ana/bot.js", CALLER)
        .write("in/ana/odds.py", HELPER)
        .write("in/ben/notes.txt", "");
    dir.write("in/odds.py", HELPER).write("in/dan.py", IMPORTER);
    symlink("../ana/bot.js", dir.path("in/ben/bot.js")).unwrap();
    dir.write("in/eve/.git/config", CALLER);
    symlink(".git/config", dir.path("in/eve/bot.js")).unwrap();
    symlink("ana", dir.path("in/cho")).unwrap();
    let grades = dir.json(&format!("grade in {GRADE}"));
    for (name, reason) in [
        ("ben", "bot.js was left out"),
        ("cho", "cho is a link"),
        ("dan", "odds"),
        ("eve", "bot.js was left out"),
    ] {
        assert_has(student(&grades, name)["reason"].as_str().unwrap(), &[reason]);
    }
}

#[test]
fn a_roster_matches_by_name_in_any_order_or_by_id_and_never_guesses() {
    let roster = "Name,Student ID,Email\nMina Ahn,1,\nJosé Núñez,2,\n김하나,20270003,\nLeo Bae,4,lbae@example.org\n\
                  Sam Choi,5,\nSam Choi,6,\nYuna Do,101,\nKai Eom,8,\n";
    let files = with_callers(&[
        "Ahn, Mina_101_assignsubmission_file_/bot.js",
        "nunez_jose.js",
        "hw3_20270003_final.js",
        "lbae/bot.js",
        "Sam Choi.js",
        "Kai Eon.js",
    ]);
    let grades = graded(&files, Some(roster));
    assert_eq!(column(&grades["students"], "status"), [["played"; 4], ["missing"; 4]].concat());
    assert_eq!(column(&grades["students"], "name")[4..6], ["Sam Choi (5)", "Sam Choi (6)"]);
    let reasons = [
        "nobody on the roster has this name or id; is it Kai Eom?",
        "it could be the work of Sam Choi (5) or Sam Choi (6)",
    ];
    assert_eq!(column(&grades["unmatched"], "reason"), reasons);
}

#[test]
fn added_work_counts_before_a_platforms_and_otherwise_the_newer() {
    let dir = Workdir::new();
    let sent = ["Mina Ahn_101", "Leo Bae_102", "Kai Eom_103"]
        .map(|it| (format!("{it}_assignsubmission_file_/bot.js"), CALLER));
    dir.write("in/download.zip", zip_of(&sent)).write("in/Mina Ahn.py", tweaked("python", 1));
    dir.write("in/Sam.js", "broken(").write("in/Sam/bot.js", CALLER);
    for old in ["in/Mina Ahn.py", "in/Sam.js"] {
        fs::File::open(dir.path(old)).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    let grades = dir.json(&format!("grade in {GRADE}"));
    assert_eq!(names_of_players(&grades), ["Kai Eom", "Leo Bae", "Mina Ahn", "Sam"]);
    let added = "Mina Ahn.py was taken over download.zip/Mina Ahn_101_assignsubmission_file_: it was added to the download";
    assert_eq!(
        column(&grades["students"], "notes"),
        [json!([]), json!([]), json!([added]), json!(["Sam was taken over Sam.js: it is newer"])]
    );

    let classroom = with_callers(&[
        "hw3-submissions/hw3-mahn/bot.js",
        "hw3-submissions/hw3-ydo/bot.js",
        "ydo.js",
        "Wit/bot.js",
    ]);
    let grades = graded(&classroom, None);
    assert_eq!(names_of_players(&grades), ["Wit", "mahn", "ydo"]);
    assert_eq!(student(&grades, "ydo")["submission"], "ydo.js");
}

#[test]
fn canvas_latest_upload_counts() {
    let broken = &b"broken("[..];
    let files = [
        ("ahnmina_101_5001_bot.js", broken),
        ("ahnmina_101_5090_bot-1.js", CALLER.as_bytes()),
        ("baeleo_102_999_bot.js", broken),
        ("baeleo_102_1005_bot.js", CALLER.as_bytes()),
        ("110_5011_bot.js", CALLER.as_bytes()),
    ];
    assert_eq!(names_of_players(&graded(&files, None)), ["110", "ahnmina", "baeleo"]);
}

#[test]
fn a_number_on_the_roster_never_silently_beats_a_name() {
    let moodle = with_callers(&[
        "Mina Ahn_102_assignsubmission_file_/bot.js",
        "하나 김_101_assignsubmission_file_/bot.js",
    ]);
    let grades = graded(&moodle, Some("Student,ID\nMina Ahn,101\n김하나,102\n"));
    assert_eq!(column(&grades["students"], "submission")[0], "Mina Ahn_102_assignsubmission_file_");
    assert_eq!(names_of_players(&grades), ["Mina Ahn", "김하나"]);

    let canvas = with_callers(&["ahnmina_102_1_bot.js", "choisam_999_2_bot.js"]);
    let grades = graded(
        &canvas,
        Some("Student,ID,SIS User ID\nMina Ahn,101,\nLeo Bae,102,\nSam Choi,103,\n"),
    );
    assert_eq!(
        column(&grades["unmatched"], "reason"),
        ["it could be the work of Leo Bae or Mina Ahn"]
    );
    assert_has(
        &student(&grades, "Sam Choi")["notes"].to_string(),
        &["their name, but not their number"],
    );
}

#[test]
fn a_name_that_only_resembles_a_students_displaces_nothing() {
    let files =
        with_callers(&["s1 (1).js", "s11.js", "bob_10-01.js", "Kim Min.js", "Kim Min Ji.js"]);
    let grades = graded(&files, Some("Name,ID\ns1,\ns11,\nalice,1001\nbob,1002\nKim Min,\n"));
    let taken = json!(["s1 (1).js", "s11.js", null, "bob_10-01.js", "Kim Min.js"]);
    assert_eq!(json!(column(&grades["students"], "submission")), taken);
}

#[test]
fn a_students_own_folder_cannot_add_to_the_class() {
    let forged = ["hw3-dan/ana_11_5001_bot.js", "hw3-dan/eve_12_5002_bot.js"];
    let files =
        with_callers(&["hw3-ana/bot.js", "hw3-ben/bot.js", "hw3-cho/bot.js", forged[0], forged[1]]);
    assert_eq!(names_of_players(&graded(&files, None)), ["ana", "ben", "cho", "dan"]);
}

#[test]
fn a_sparring_partner_that_extends_the_bot_does_not_replace_it() {
    let bot = "class Mine:\n    def on_turn_start(self, data):\n        return data.call()\n";
    let heir = b"from bot import Mine\n\nclass Other(Mine):\n    pass\n";
    let files = [
        ("ana/bot.py", bot.as_bytes()),
        ("ana/opponent.py", heir),
        ("ben/bot.py", bot.as_bytes()),
        ("ben/better.py", heir),
    ];
    assert_eq!(column(&graded(&files, None)["students"], "file"), ["bot.py", "better.py"]);
}

#[test]
fn the_roster_can_name_a_students_submission_and_file() {
    let [one, two] = ["김민수_1_assignsubmission_file_", "김민수_2_assignsubmission_file_"];
    let files = with_callers(&[
        "김민수_1_assignsubmission_file_/bot.js",
        "김민수_2_assignsubmission_file_/bot.js",
        "김민수_2_assignsubmission_file_/old/mine.js",
        "Leo.js",
    ]);
    let unclear = graded(&files, Some("Name,Student ID\n김민수,71\n김민수,72\nLeo,73\n"));
    assert_eq!(column(&unclear["unmatched"], "path"), [one, two]);
    assert_has(&unclear["students"][0]["notes"].to_string(), &[one, two, "may be theirs"]);

    let roster = format!(
        "Name,Student ID,Submission,File\n김민수,71,{two},mine.js\n김민수,72,{one},\nLeo,73,,x.js\n"
    );
    let grades = graded(&files, Some(&roster));
    assert_eq!(column(&grades["students"], "submission"), [two, one, "Leo.js"]);
    assert_eq!(grades["students"][0]["file"], "old/mine.js");
    assert_has(
        &grades["students"][2]["reason"].to_string(),
        &["it has no x.js, the file that the roster names"],
    );
}

#[test]
fn a_starter_beside_a_students_own_file_never_plays_unannounced() {
    let starter = include_bytes!("../../guest-sdk/js/starters/sutda.js");
    let files = [
        ("leo/bot.js", &starter[..]),
        ("leo/notes.js", b"let ideas = 3;"),
        ("mina/bot.js", starter),
        ("mina/mine.js", b"function onTurnstart(data) { return sutda.call(data); }"),
    ];
    let grades = graded(&files, None);
    assert_eq!(column(&grades["students"], "is_starter"), [true, false]);
    assert_has(&grades["students"][0]["notes"].to_string(), &["notes.js has no hooks"]);
    assert_has(&grades["students"][1]["reason"].to_string(), &["mine.js", "onTurnStart"]);
}

#[test]
fn a_download_or_roster_that_cannot_be_used_is_refused_before_anything_is_written() {
    let dir = Workdir::new();
    dir.write("in/mina.js", CALLER)
        .write("cut.zip", "PK\x03\x04")
        .write("class.xlsx", zip_of(&[("a", "b")]));
    dir.write("other.csv", "Name\nLeo Bae\n").write("french.csv", "Nom,Prénom\nAhn,Mina\n");
    for (arguments, saying) in [
        ("nowhere", "nowhere: No such file"),
        ("cut.zip", "neither a folder nor a whole zip"),
        ("in --roster class.xlsx", "save it as CSV"),
        ("in --roster french.csv", "its first row is \"Nom, Prénom\""),
        ("in --roster other.csv", "no submission in in is that of anyone on the roster"),
        ("in --baseline level9", "Did you mean level1?"),
    ] {
        dir.run(&format!("grade {arguments} {GRADE}")).fails(1, &[saying]);
        assert!(!dir.path("out").exists());
    }
}

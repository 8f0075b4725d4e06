//! `grade`: a whole class, what may be published, and the guide.

use std::net::TcpListener;

use serde_json::{Value, json};

use crate::common::class::{
    READER, SECRET, can_build_isolated, name, student, tweaked, write_class_of_40, zip_of,
};
use crate::common::{CALLER, Ran, Workdir, assert_has, column, guide};

const QUICK: &str = "--games 4 --set rounds=20";

fn page_of(dir: &Workdir, student: &Value) -> String {
    dir.read(&format!("out/{}", student["feedback"].as_str().unwrap()))
}

fn records_in(page: &str) -> Vec<Value> {
    let data = page.split("<script type=\"application/json\"").skip(1);
    let json = data.map(|it| it.split_once('>').unwrap().1.split("</script>").next().unwrap());
    json.map(|json| serde_json::from_str(json).unwrap()).collect()
}

#[test]
fn a_class_of_40_is_graded_and_each_hostile_build_fails_alone() {
    if !can_build_isolated(&["c", "cpp", "rust", "go", "java"]) {
        return;
    }
    let (dir, server) = (Workdir::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    write_class_of_40(&dir, server.local_addr().unwrap().port());
    let line = format!(
        "grade download.zip --roster roster.csv --out out --baseline level2 {QUICK} --build-memory 600MiB --json"
    );
    let ran = Ran::of(dir.command(line.split(' ')).env("ANSWERS", SECRET));
    let grades = ran.json();
    let of = |number| student(&grades, &name(number));

    let statuses = [vec!["played"; 29], vec!["failed"; 8], vec!["missing"; 3]].concat();
    assert_eq!(column(&grades["students"], "status"), statuses, "{}", grades["students"]);
    assert_eq!(grades["games"], (29 * 28 / 2 + 29) * 4);
    assert_eq!(grades["terms"], "equal-work");
    assert_eq!(column(&grades["unmatched"], "name"), ["Zed Guest"]);
    let languages = [0, 1, 2, 3, 4, 6, 7, 12].map(|number| of(number)["language"].clone());
    assert_eq!(languages, ["C", "C++", "Java", "Go", "Rust", "TypeScript", "JavaScript", "Python"]);
    assert_has(&of(5)["notes"].to_string(), &["bot.c was built without bot_old.c"]);
    assert_has(
        &of(6)["notes"].to_string(),
        &["src/main.ts was chosen over hw3.zip/hw3/dist/main.js: it is source"],
    );
    for (number, reason) in [
        (29, "bot.js:2: SyntaxError"),
        (30, "the build failed: bot.cpp:12:25: error: no member named 'winz'"),
        (31, "answers.txt' file not found"),
        (32, "the build failed: error: failed to run custom build command"),
        (33, "the build was stopped: it needed more than 600 MiB of memory"),
        (34, "it holds no bot, only report.pdf"),
        (35, "hw3.zip was left out: it is damaged"),
        (36, "numpy"),
        (37, "no submission was found"),
    ] {
        assert_has(of(number)["reason"].as_str().unwrap(), &[reason]);
    }

    assert_has(&page_of(&dir, of(32)), &["file: None, variable: None, connected: false"]);
    server.set_nonblocking(true).unwrap();
    assert!(server.accept().is_err());
    let written = dir.read_all("out");
    assert!(written.values().chain([&ran.stdout, &ran.stderr]).all(|text| !text.contains(SECRET)));

    let groups: Vec<_> = grades["similar"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["likeness"], it["students"]]))
        .collect();
    let names = |last: usize| (7..=last).map(name).collect::<Vec<_>>();
    assert_eq!(
        groups,
        [
            json!(["identical", names(8)]),
            json!(["renamed", names(9)]),
            json!(["similar", names(10)])
        ]
    );

    assert_has(&page_of(&dir, of(30)), &["What the compiler said", "int wins = data.winz();"]);
    assert_has(&page_of(&dir, of(11)), &["Your bot crashed in", "at line 19", "IndexError"]);
    assert_has(&page_of(&dir, of(3)), &["Where your money goes", "Rank ", "level2"]);
    assert_eq!(written.keys().filter(|path| path.starts_with("feedback/")).count(), 40);
    let csv = &written["grades.csv"];
    assert_eq!(csv.lines().count(), 41);
    let first =
        format!("{},'02700,played,{},{}", name(0), of(0)["rank"], of(0)["elo"].as_f64().unwrap());
    assert_has(csv, &["name,id,status,rank,elo,elo_low,elo_high,", ",win_rate_vs_level2,", &first]);

    let again = dir.run(&line).json();
    assert_eq!((&again["played_now"], &again["students"]), (&json!(0), &grades["students"]));
    assert_eq!(again["earlier_result"], Value::Null);
}

#[test]
fn without_isolation_nothing_is_built_and_the_rest_is_graded() {
    let dir = Workdir::new();
    dir.write("in/ana.js", CALLER).write("in/ben.py", tweaked("python", 1));
    dir.write("in/cho/bot.c", tweaked("c", 1));
    // Every tool is there but bubblewrap, and any compiler that ran would leave a mark.
    for tool in ["clang", "clang-19"] {
        dir.write(&format!("tools/{tool}"), format!("#!/bin/sh\n: >{:?}\n", dir.path("ran")));
    }
    let setup = "chmod +x tools/* && PATH=$PWD/tools";
    let ran = dir.run_after(setup, &format!("grade in --out out {QUICK} --json"));
    assert_eq!(column(&ran.json()["students"], "status"), ["played", "played", "failed"]);
    assert_has(&ran.json()["students"][2]["reason"].to_string(), &["through no fault of its own"]);
    assert_has(&ran.stderr, &["1 submission could not be built", "apt-get install bubblewrap"]);
    dir.run_after(setup, "build --isolated in/cho").fails(1, &["apt-get install bubblewrap"]);
    assert!(!dir.path("ran").exists());
}

#[test]
fn the_public_and_classmates_learn_no_name_code_log_or_seed() {
    let dir = Workdir::new();
    let talks =
        |who: &str| format!("function onRoundStart() {{ console.log('{who} thinks'); }}\n{CALLER}");
    dir.write("in/Mina Ahn.js", talks("mina")).write("in/Leo Bae.js", talks("leo"));
    dir.write("in/Sam Choi.js", "function onTurnStart() { throw Error('sam slips'); }");
    dir.write("in/Kai Eom.js", talks("leo")).write("in/Yuna Do.js", "broken(");
    let grades = dir.json(&format!("grade in --out out --aliases {QUICK}"));
    let seed =
        serde_json::from_str::<Value>(&dir.read("out/run/run.json")).unwrap()["plan"]["seed"]
            .clone();
    let hash = student(&grades, "Leo Bae")["sha256"].as_str().unwrap();
    let secrets = [
        "Leo",
        "Sam",
        "Kai",
        "Yuna",
        "leo thinks",
        "sam slips",
        hash,
        seed.as_str().unwrap(),
        "identical",
    ];

    let public = dir.read_all("out/public");
    assert_eq!(Vec::from_iter(public.keys()), ["index.html", "standings.csv"]);
    let mina = student(&grades, "Mina Ahn");
    let page = page_of(&dir, mina);
    for text in public.values().chain([&page]) {
        assert_has(text, &[mina["alias"].as_str().unwrap()]);
        assert_eq!(secrets.iter().find(|secret| text.contains(*secret)), None);
    }
    assert!(public.values().all(|text| !text.contains("Mina") && !text.contains("thinks")));
    assert!(records_in(&page).len() >= 2);
    assert!(records_in(&page).iter().all(|record| record.to_string().contains("mina thinks")));

    let two = Workdir::new();
    two.write("in/mina.js", CALLER).write("in/sam.js", dir.read("in/Sam Choi.js"));
    let page = page_of(&two, &two.json(&format!("grade in --out out {QUICK}"))["students"][0]);
    assert!(records_in(&page)[0].to_string().contains("crashed") && !page.contains("sam slips"));

    // Forgetting the flag must not publish the names.
    dir.write("in/Yuna Do.js", CALLER);
    let again = dir.json(&format!("grade in --out out {QUICK}"));
    assert_eq!(column(&again["students"], "alias"), column(&grades["students"], "alias"));
    assert!(!dir.read("out/public/index.html").contains("Mina"));
    dir.json(&format!("grade in --out out --no-aliases {QUICK}"));
    assert_has(&dir.read("out/public/index.html"), &["Mina Ahn"]);
}

#[test]
fn names_stay_text_in_spreadsheets_pages_and_file_names() {
    let dir = Workdir::new();
    let names = ["=SUM(A1)", "<img src=x>", "../../up", "CON", "a\x1b[2J", "same", "SAME"];
    let rows: String =
        names.iter().zip(1..).map(|(name, id)| format!("{name},user{id}\n")).collect();
    dir.write("roster.csv", format!("Name,Username\n{rows}"));
    (1..=names.len()).for_each(|id| _ = dir.write(&format!("in/user{id}.js"), tweaked("js", id)));
    let ran = dir.run(&format!("grade in --roster roster.csv --out out {QUICK}"));
    assert!(!ran.ok().contains('\x1b'));
    let files = dir.read_all("out");
    assert_has(&files["grades.csv"], &["\n'=SUM(A1),user1,played,"]);
    assert_has(&files["public/standings.csv"], &[",'=SUM(A1),"]);
    let pages: Vec<_> = files.iter().filter(|(path, _)| path.ends_with(".html")).collect();
    assert!(pages.iter().all(|(_, page)| !page.contains("<img src=x") && !page.contains('\x1b')));
    let paths: Vec<_> =
        pages.iter().filter_map(|(path, _)| path.strip_prefix("feedback/")).collect();
    assert_eq!(
        paths,
        [
            "SAME (2).html",
            "_.._up.html",
            "_CON.html",
            "_SUM(A1).html",
            "_img src_x_.html",
            "a_u_1b__2J.html",
            "same.html"
        ]
    );
}

#[test]
fn a_baselines_win_rate_is_the_students_own_and_moves_no_rating() {
    let dir = Workdir::new();
    dir.write("in/level1.js", CALLER)
        .write("in/quitter.js", "function onTurnStart() { return 7; }");
    dir.write("in/reader.js", READER)
        .write("forfeits.js", "function onGameStart() { throw 1; }\nfunction onTurnStart() {}");
    let plain = dir.json(&format!("grade in --out plain --seed 7 {QUICK}"));
    let grades = dir.json(&format!(
        "grade in --out out --seed 7 {QUICK} --baseline level1 --baseline forfeits.js"
    ));
    assert_eq!(column(&grades["students"], "elo"), column(&plain["students"], "elo"));
    assert_eq!(grades["baselines"], json!(["level1 (baseline)", "forfeits"]));
    let quitter = student(&grades, "quitter");
    assert_eq!(column(&quitter["baselines"], "win_rate"), [0.0, 1.0]);
    assert!(quitter["faults"].as_u64().unwrap() >= 8);
}

#[test]
fn the_other_games_and_a_class_of_one_are_graded_too() {
    for (game, baseline) in [("numfield", "const1"), ("combo", "montecarlo")] {
        let dir = Workdir::new();
        dir.write("contest.toml", format!("game = \"{game}\"\n[limits]\nfuel = \"5M\""));
        dir.run("new in/ana --lang js").ok();
        let line = format!("grade in --out out --games 2 --baseline {baseline}");
        let alone = dir.json(&line);
        assert_eq!(
            (&alone["games"], &alone["students"][0]["status"]),
            (&json!(2), &json!("played"))
        );
        assert_has(&alone["notes"].to_string(), &["no standings"]);

        dir.run("new in/ben --lang python").ok();
        dir.run("new in/cho --lang ts").ok();
        let grades = dir.json(&line);
        assert_eq!((&grades["game"], &grades["played_now"]), (&json!(game), &json!(3 * 2 + 2 * 2)));
        assert_eq!(grades["similar"], json!([]));
        assert_eq!(grades["students"][0]["mean_score"].is_number(), game == "combo");
        assert_eq!(records_in(&page_of(&dir, student(&grades, "ben")))[0]["game"], game);
    }
}

#[test]
fn what_the_teacher_handed_out_is_nobodys_copy() {
    let dir = Workdir::new();
    dir.write("handout/bot.js", READER)
        .write("in/ana/bot.js", READER)
        .write("in/ben/bot.js", READER);
    dir.write("in/cho/bot.js", READER).write("in/cho/mine.js", CALLER);
    assert_eq!(
        dir.json(&format!("grade in --out one {QUICK}"))["similar"][0]["likeness"],
        "identical"
    );
    let grades = dir.json(&format!("grade in --out out --starter handout {QUICK}"));
    assert_eq!(grades["similar"], json!([]));
    assert_eq!(student(&grades, "ana")["notes"], json!(["bot.js is the starter, unchanged"]));
    assert_eq!(student(&grades, "cho")["file"], "mine.js");
}

#[test]
fn renamed_fields_hide_no_copy_and_short_bots_are_not_alike_by_chance() {
    let dir = Workdir::new();
    let class = "class Mine:\n    seen = 0\n    def on_turn_start(self, data):\n        self.seen += 1\n        return data.call() if self.seen % 2 else data.raise_to(2)\n";
    dir.write("in/ana.py", class).write("in/ben.py", class.replace("seen", "pot"));
    for (name, least) in [("cho", 5), ("dan", 11)] {
        let body = format!(
            "return sutda.wins(d.my_cards, d.op_card) > {least} ? sutda.call(d) : sutda.die();"
        );
        dir.write(&format!("in/{name}.js"), format!("function onTurnStart(d) {{ {body} }}"));
    }
    let similar = &dir.json(&format!("grade in --out out {QUICK}"))["similar"];
    assert_eq!(column(similar, "students"), [json!(["ana", "ben"])]);
}

#[test]
fn the_sdk_that_comes_with_a_starter_is_nobodys_copy() {
    let dir = Workdir::new();
    for (number, name) in ["ana", "ben", "cho"].into_iter().enumerate() {
        dir.run(&format!("new in/{name} --lang python")).ok();
        dir.write(&format!("in/{name}/bot.py"), tweaked("python", number));
    }
    let grades = dir.json(&format!("grade in --out out {QUICK}"));
    assert_eq!(column(&grades["students"], "status"), ["played"; 3]);
    assert_eq!(grades["similar"], json!([]));
}

#[test]
fn compiled_work_plays_however_it_was_handed_in() {
    if !can_build_isolated(&["c", "cpp", "rust", "java"]) {
        return;
    }
    let dir = Workdir::new();
    for language in ["c", "java", "rust"] {
        dir.run(&format!("new {language} --lang {language}")).ok();
    }
    for (path, text) in dir.read_all("c") {
        dir.write(&format!("in/flat-c/{}", path.rsplit('/').next().unwrap()), text);
    }
    dir.write("in/flat-c/odds.c", "int odds = 1;").write("in/flat-c/odds_old.c", "int odds = 2;");
    for (path, text) in dir.read_all("java/sdk") {
        dir.write(&format!("in/maven/src/main/java/{path}"), text);
    }
    let java =
        format!("package kr.hw;\n{}", tweaked("java", 1).replace("class Bot", "public class Bot"));
    dir.write("in/maven/src/main/java/kr/hw/2703_Bot.java", java);
    dir.write("in/flat-rust/Cargo.toml", dir.read("rust/Cargo.toml"));
    dir.write("in/flat-rust/lib.rs", tweaked("rust", 1))
        .write("in/flat-rust/try.rs", tweaked("rust", 2));
    dir.write("in/beside/Cargo.toml", dir.read("rust/Cargo.toml"))
        .write("in/beside/src/lib.rs", dir.read("rust/src/lib.rs"));
    dir.write("in/beside/mine.rs", tweaked("rust", 3).replace("won {} rounds", "mine won {}"));
    let utf16 = format!("\u{feff}{}", tweaked("cpp", 1));
    dir.write(
        "in/notepad/bot.cpp",
        Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes)),
    );
    for name in ["stale-one", "stale-two"] {
        dir.write(&format!("in/{name}/bot.c"), format!("on_turn_start {name}("));
        dir.write(
            &format!("in/{name}/hw3.wasm"),
            include_bytes!("../../bots/sutda/built-in/level3.wasm"),
        );
    }

    let grades = dir.json(&format!("grade in --out out {QUICK}"));
    assert_eq!(column(&grades["students"], "status"), ["played"; 7], "{}", grades["students"]);
    assert_has(
        &student(&grades, "flat-rust")["notes"].to_string(),
        &["lib.rs was chosen over try.rs"],
    );
    assert_has(&page_of(&dir, student(&grades, "beside")), &["mine won"]);
    assert_eq!(student(&grades, "stale-one")["language"], "WebAssembly");
    assert_eq!(grades["similar"][0]["likeness"], "identical");
    assert!(
        column(&grades["similar"], "students")
            .iter()
            .all(|it| *it == json!(["stale-one", "stale-two"]))
    );
}

#[test]
fn the_guides_commands_print_what_it_says() {
    if !can_build_isolated(&["cpp"]) {
        return;
    }
    let dir = Workdir::new();
    let zipped =
        zip_of(&[("hw3/src/main.ts", tweaked("ts", 3)), ("hw3/dist/main.js", tweaked("js", 3))]);
    for (folder, file, bytes) in [
        ("Mina Ahn_101", "bot.js", READER.into()),
        ("Leo Bae_102", "hw3.zip", zipped),
        ("Sam Choi_103", "bot.cpp", tweaked("cpp", 5).into_bytes()),
        ("Yuna Do_104", "bot.py", b"def on_turn_start(data)\n    return data.call()\n".into()),
        ("김하나_105", "mine.js", READER.replace("mine", "power").into()),
        ("Jo Guest_199", "bot.js", CALLER.into()),
    ] {
        dir.write(&format!("download/{folder}_assignsubmission_file_/{file}"), bytes);
    }
    assert!(guide::follow(&dir, include_str!("../../docs/grading.md")) >= 6);
}

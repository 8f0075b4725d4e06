//! Eight languages on equal terms. A language whose toolchain is missing is named as skipped.

use std::process::Command;

use sutda_rules::Catalogue;
use wasmparser::{KnownCustom, Name, Payload};

use crate::common::{Ran, Workdir, assert_has, column, kept_between_runs, log_of, repo, skip};

const EXTENSIONS: [&str; 8] = ["js", "ts", "rs", "c", "cpp", "py", "java", "go"];

fn starters_build_and_play(language: &str) {
    let dir = Workdir::new();
    for game in Catalogue::built_in().iter() {
        let (name, partner) = (&game.name, &game.sparring_partners[1]);
        dir.run(&format!("new {name} --lang {language} --game {name}")).ok();
        if !dir.build(name, "mine.wasm") {
            return;
        }
        // Under equal-work a script is entered as its source.
        let is_script = ["js", "ts", "python"].contains(&language);
        let entry = if is_script { name } else { "mine.wasm" };
        for (bot, terms) in [("mine.wasm", "equal-fuel"), (entry, "equal-work")] {
            let flags = format!("--game {name} --terms {terms} --games 4");
            let summary = dir.json(&format!("match ./{bot} {partner} {flags}"));
            let faults = column(&summary["players"], "faults");
            assert_eq!(faults, [0, 0], "{terms}: {}", summary["fault_examples"]);
        }
    }
}

/// `crash` is what the message must have, and `line` where the error is, if the language can tell.
fn the_probe_sees_the_same(extension: &str, crash: &[&str], line: Option<u32>) {
    let dir = Workdir::new();
    if !dir
        .copy(&format!("tests/bots/probe/probe.{extension}"))
        .build(&format!("probe.{extension}"), "probe.wasm")
    {
        return;
    }
    let play = |rounds: u32, seed: u32| {
        dir.json(&format!("play probe.wasm --set rounds={rounds} --seed {seed}"))
    };
    let [log, again, other] = [1, 1, 2].map(|seed| log_of(&play(1, seed), 0));
    assert_eq!([&log[0], &log[2], &log[3]], ["spent 50", "year 2025", "logged"]);
    assert!(log == again && log[1] != other[1], "{log:?} {other:?}");

    let faults = [2, 3, 4].map(|rounds| play(rounds, 1)["players"][0]["fault"].clone());
    assert_eq!(
        column(&faults.as_slice().into(), "kind"),
        ["crash", "memory", "stack"],
        "{faults:?}"
    );
    assert_has(faults[0]["message"].as_str().unwrap(), crash);
    assert_eq!(faults[0]["line"].as_u64(), line.map(u64::from));
    // The probe spends 50 million.
    let starved = dir.json("play probe.wasm --set rounds=1 --bank 40M");
    assert_eq!(starved["players"][0]["fault"]["kind"], "fuel");
}

macro_rules! languages {
    ($($name:ident: $extension:literal, $crash:expr, $line:expr;)*) => {$(
        mod $name {
            #[test]
            fn starters_build_and_play() {
                super::starters_build_and_play(stringify!($name));
            }

            #[test]
            fn the_log_the_clock_chance_and_faults_work() {
                super::the_probe_sees_the_same($extension, &$crash, $line);
            }
        }
    )*};
}

languages! {
    js: "js", ["Error: boom (probe.js:4)"], Some(4);
    ts: "ts", ["Error: boom (probe.ts:3)"], Some(3);
    rust: "rs", ["panicked: boom (probe.rs:11)", "::explode\n  at "], Some(11);
    c: "c", ["boom", "probe.c", "at explode"], None;
    cpp: "cpp", ["threw: boom", "at explode"], None;
    python: "py", ["ValueError: boom", "File \"probe.py\", line 14, in explode", "raise ValueError"], Some(14);
    java: "java", ["threw java.lang.IllegalStateException: boom", "at Probe.explode (probe.java:14)"], Some(14);
    go: "go", ["panicked: boom (probe.go:14)", "at main.explode"], Some(14);
}

#[test]
fn the_reference_bots_make_the_same_moves_and_tie() {
    let dir = Workdir::new();
    let built = |extension: &&str| {
        let source = format!("reference.{extension}");
        dir.copy(&format!("bots/sutda/reference/{source}"))
            .build(&source, &format!("in/{extension}.wasm"))
    };
    let languages: Vec<_> = EXTENSIONS.into_iter().filter(built).collect();
    for opponent in [
        "level1 --set money=9000 --set rounds=3000",
        "level2",
        "level3 --set money=12",
        "reference.js",
    ] {
        let game = |extension: &&str| {
            let record = dir.json(&format!("play in/{extension}.wasm {opponent} --seed 7"));
            assert!(record["players"][0]["fault"].is_null(), "{}", record["players"][0]["fault"]);
            (record["rounds"].clone(), log_of(&record, 0))
        };
        let games: Vec<_> = languages.iter().map(game).collect();
        assert!(games.iter().all(|game| *game == games[0]), "against {opponent}");
    }
    // With this seed the second seat opens round 2 with one coin against three.
    for (flags, action) in
        [("money=2 --set rules=table-stakes", "raise"), ("money=2 --set rules=classic", "die")]
    {
        for extension in &languages {
            let record =
                dir.json(&format!("play level1 in/{extension}.wasm --seed 1 --set {flags}"));
            assert_eq!(record["rounds"][1]["turns"][0]["action"], action, "{extension}, {flags}");
        }
    }
    for extension in &languages {
        let record = dir.json(&format!("play in/{extension}.wasm level1 --seed 1 --set money=1"));
        assert_eq!(record["rounds"][0]["turns"][0]["action"], "raise", "{extension}");
    }
    let summary = dir.json("tournament in reference.js reference.ts --games 6");
    assert_eq!(column(&summary["players"], "rank"), vec![1; languages.len() + 2]);
}

/// The committed files are never rebuilt, so only this notices if the SDK changes what the source does.
#[test]
fn the_built_ins_source_plays_as_their_committed_files_do() {
    let dir = Workdir::new();
    for name in ["level1", "level2", "solver"] {
        if !dir.build(&repo(&format!("bots/sutda/built-in/{name}.rs")), "rebuilt.wasm") {
            return;
        }
        for seed in 1..=12 {
            let flags = format!("level3 --set money=3 --set rules=table-stakes --seed {seed}");
            let rounds = |bot: &str| dir.json(&format!("play {bot} {flags}"))["rounds"].clone();
            assert_eq!(rounds("rebuilt.wasm"), rounds(name), "{name}, seed {seed}");
        }
    }
}

#[test]
fn each_language_scores_words_as_the_host_does() {
    let dir = Workdir::new();
    for source in EXTENSIONS.map(|extension| format!("search.{extension}")) {
        if dir.copy(&format!("bots/combo/reference/{source}")).build(&source, "search.wasm") {
            let record = dir.json("play search.wasm --game combo --seed 7");
            let claimed = log_of(&record, 0)
                .into_iter()
                .map(|line| line.split(' ').nth(3).unwrap().to_owned());
            let awarded =
                column(&record["rounds"], "points").into_iter().map(|points| points[0].to_string());
            assert_eq!(claimed.collect::<Vec<_>>(), awarded.collect::<Vec<_>>(), "{source}");
        }
    }
}

#[test]
fn a_bot_made_from_the_wit_by_other_tools_plays_as_component_or_core_module() {
    let dir = Workdir::new();
    dir.run("new mine --lang c").ok();
    for file in ["Cargo.toml", "lib.rs"] {
        dir.write(
            &format!("mine/{file}"),
            std::fs::read(repo(&format!("tests/bots/plain-wit/{file}"))).unwrap(),
        );
    }
    let expected = dir.json("play level1 level2 --seed 7");
    for target in ["wasm32-wasip2", "wasm32-wasip1", "wasm32-unknown-unknown"] {
        let libraries =
            Ran::of(Command::new("rustc").args(["--print", "target-libdir", "--target", target]));
        if !std::path::Path::new(libraries.ok().trim()).exists() {
            return skip(&format!("bots from plain wit-bindgen: rustup target add {target}"));
        }
        let folder = kept_between_runs("rust-bots");
        let mut cargo = Command::new("cargo");
        cargo.current_dir(dir.path("mine")).args([
            "build",
            "--release",
            "--target",
            target,
            "--target-dir",
        ]);
        Ran::of(cargo.arg(&folder)).ok();
        dir.write(
            "plain.wasm",
            std::fs::read(folder.join(target).join("release/plain.wasm")).unwrap(),
        );
        assert_eq!(
            dir.json("play plain.wasm level2 --seed 7")["rounds"],
            expected["rounds"],
            "{target}"
        );
    }
}

#[test]
fn a_component_made_by_componentize_js_plays() {
    if Command::new("npm").arg("--version").output().is_err() {
        return skip("a bot from ComponentizeJS: install Node 20");
    }
    let dir = Workdir::new();
    dir.run("new mine").ok();
    for file in ["bot.js", "package.json", "package-lock.json"] {
        dir.copy(&format!("tests/bots/componentize-js/{file}"));
    }
    for step in ["ci", "run build"] {
        Ran::of(Command::new("npm").args(step.split(' ')).current_dir(dir.path(""))).ok();
    }
    let [made, expected] =
        ["bot.wasm", "level1"].map(|bot| dir.json(&format!("play {bot} level2 --seed 7")));
    assert_eq!(made["rounds"], expected["rounds"]);
}

#[test]
fn new_never_overwrites_and_build_says_what_it_lacks() {
    let dir = Workdir::new();
    dir.write("mine/bot.c", "my work")
        .run("new mine --lang c")
        .fails(1, &["mine/bot.c", "never overwritten"]);
    assert_eq!(
        (dir.read("mine/bot.c"), dir.path("mine/wit").exists()),
        ("my work".to_owned(), false)
    );
    dir.run("new other --lang cobol").fails(2, &["js, ts, rust, c, cpp, python, java, go"]);
    dir.run("build mine -o mine/bot.c").fails(2, &["C source"]);

    for (file, command) in [
        ("a.rs", "rustup"),
        ("a.c", "apt-get install clang"),
        ("a.java", "apt-get install default-jdk"),
        ("a.go", "tar -xz"),
    ] {
        let mut build = dir.write(file, "x").command(["build", file]);
        let hidden = ["PATH", "WASI_SDK_PATH", "JAVA_HOME", "GOROOT"].map(|name| (name, "none"));
        Ran::of(build.envs(hidden)).fails(1, &[command]);
    }
}

#[test]
fn compiler_errors_come_through_whole() {
    let dir = Workdir::new();
    let cases: [(&str, &str, &[&str]); 7] = [
        ("Loud.JAVA", "", &["end in .java, in lower case"]),
        ("loud.GO", "", &["end in .go, in lower case"]),
        ("bad.rs", "\nconst A: u8 = nothing;", &["bad.rs:2", "cannot find value `nothing`"]),
        ("bad.cpp", "\nint a = nothing;", &["bad.cpp:2", "undeclared identifier 'nothing'"]),
        ("bad.go", "package main\nvar a = nothing", &["bad.go:2", "undefined: nothing"]),
        ("bad.py", "\ndef on_turn_start(:", &["bad.py:2: SyntaxError"]),
        ("idle.py", "def onturnstart(): pass", &["idle.py:1", "Did you mean on_turn_start"]),
    ];
    for (file, source, saying) in cases {
        if let Some(built) = dir.write(file, source).try_build(&format!("{file} -o out.wasm")) {
            built.fails(1, saying);
        }
    }
    assert!(!dir.path("out.wasm").exists());
}

fn function_names(component: &[u8]) -> Vec<String> {
    let mut found = Vec::new();
    for payload in wasmparser::Parser::new(0).parse_all(component) {
        let Payload::CustomSection(section) = payload.unwrap() else { continue };
        let KnownCustom::Name(parts) = section.as_known() else { continue };
        for part in parts {
            let Name::Function(names) = part.unwrap() else { continue };
            found.extend(names.into_iter().map(|naming| naming.unwrap().name.to_owned()));
        }
    }
    found
}

#[test]
fn a_small_function_keeps_its_name_if_it_is_marked_or_in_java_has_a_loop() {
    let c = "#include \"sutda.h\"\n\
             __attribute__((noinline)) static int marked(int n) { return n * 3; }\
             static int unmarked(int n) { return n + 1; }\
             sutda_turn on_turn_start(const sutda_turn_start *data) {\
             return sutda_raise(data, marked(unmarked(data->pot))); }";
    let rust = "use sutda_sdk::sutda::*; #[derive(Default)] struct B; export!(B);\
                #[inline(never)] fn marked(n: u32) -> u32 { n * 3 } fn unmarked(n: u32) -> u32 { n + 1 }\
                impl Bot for B { fn on_turn_start(&mut self, data: &TurnStart) -> Turn {\
                data.raise(marked(unmarked(data.pot))) } }";
    let go = "package main\nimport \"sutdahost/sutda\"\ntype B struct{ sutda.Base }\n\
              //go:noinline\nfunc marked(n int) int { return n * 3 }\n\
              func unmarked(n int) int { return n + 1 }\nfunc main() { sutda.Play(B{}) }\n\
              func (B) OnTurnStart(data sutda.TurnStart) sutda.Turn {\
              return data.Raise(marked(unmarked(data.Pot))) }";
    let java = "package my; import sutdahost.sutda.*; class Bot implements SutdaBot {\
                @sutdahost.NoInline static int marked(int n) { return n * 3; }\
                static int unmarked(int n) { return n + 1; }\
                static int loop(int n) { while (n > 9) n /= 3; return n; }\
                static long loop(long n) { while (n > 9) n /= 5; return n; }\
                public Turn onTurnStart(TurnStart data) {\
                return data.raise(marked(unmarked(loop((int) loop((long) data.pot()))))); } }";
    let cases: [(&str, &str, &[&str]); 5] = [
        ("bot.c", c, &["marked"]),
        ("bot.cpp", c, &["marked(int)"]),
        ("bot.rs", rust, &["6marked"]),
        ("bot.go", go, &["main.marked"]),
        ("Bot.java", java, &["my.Bot.marked", "my.Bot.loop(int)", "my.Bot.loop(long)"]),
    ];
    let dir = Workdir::new();
    for (file, source, kept) in cases {
        if dir.write(file, source).build(file, "bot.wasm") {
            let names = function_names(&std::fs::read(dir.path("bot.wasm")).unwrap()).join("\n");
            assert_has(&names, kept);
            assert!(!names.contains("unmarked") && !names.contains("meth_"), "{file}: {names}");
        }
    }
}

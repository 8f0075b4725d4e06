//! The compiled starters' unit tests, which run natively by the command that `new` prints.

use std::process::Command;
use std::{env, fs};

use crate::common::{Ran, Workdir, assert_has, kept_between_runs, repo, skip};
use crate::compiled_params::{bad_values, good_values};

struct Language {
    name: &'static str,
    bot: &'static str,
    /// The same as `bot` if the test is inside it.
    test: &'static str,
    /// In tests/bots/params.
    params: [&'static str; 2],
    /// For each game, an edit that spoils the starter.
    mistakes: [(&'static str, &'static str); 4],
}

const GAMES: [&str; 4] =
    ["sutda", "numfield", "combo", concat!(env!("CARGO_MANIFEST_DIR"), "/games/bids")];
const BETS_TOO_MUCH: (&str, &str) = ("lowest + 1", "lowest + 2");
const RAISES_TOO_MUCH: (&str, &str) = ("aise(3)", "aise(4)");
const CLIMBS_DOWN: (&str, &str) = ("points >= best", "points <= best");
const IGNORES_LEGAL: (&str, &str) = (" == 0", " != 0");
const MISTAKES: [(&str, &str); 4] = [RAISES_TOO_MUCH, BETS_TOO_MUCH, CLIMBS_DOWN, IGNORES_LEGAL];

const RUST: Language = Language {
    name: "rust",
    bot: "src/lib.rs",
    test: "src/lib.rs",
    params: ["params.rs", "params_test.rs"],
    mistakes: [RAISES_TOO_MUCH, BETS_TOO_MUCH, CLIMBS_DOWN, ("!legal", "legal")],
};
const C: Language = Language {
    name: "c",
    bot: "bot.c",
    test: "bot_test.c",
    params: ["params.c", "params_test.c"],
    mistakes: [("raise(data, 3)", "raise(data, 4)"), BETS_TOO_MUCH, CLIMBS_DOWN, IGNORES_LEGAL],
};
const CPP: Language = Language {
    name: "cpp",
    bot: "bot.cpp",
    test: "bot_test.cpp",
    params: ["params.cpp", "params_test.c"],
    mistakes: MISTAKES,
};
const GO: Language = Language {
    name: "go",
    bot: "bot.go",
    test: "bot_test.go",
    params: ["params.go", "params_test.go"],
    mistakes: MISTAKES,
};
const JAVA: Language = Language {
    name: "java",
    bot: "Bot.java",
    test: "BotTest.java",
    params: ["params.java", "params_test.java"],
    mistakes: MISTAKES,
};

struct Starter {
    dir: Workdir,
    command: String,
}

impl Starter {
    /// `None` if the test's tool is missing, which is noted as a skip.
    fn new(language: &Language, game: &str) -> Option<Starter> {
        let dir = Workdir::new();
        let told = dir.run(&format!("new . --lang {} --game {game}", language.name));
        let (_, command) = told.ok().split_once("To run its unit test, in .:").unwrap();
        let starter = Starter { dir, command: command.trim().to_owned() };
        let tool = starter.command.split(' ').next().unwrap();
        if Ran::of(&mut starter.shell(&format!("command -v {tool}"))).code != Some(0) {
            skip(&format!("a starter's unit test: install {tool}"));
            return None;
        }
        Some(starter)
    }

    fn shell(&self, line: &str) -> Command {
        let mut shell = self.dir.program("sh");
        shell.args(["-c", line]).env("PATH", env::var("PATH").unwrap() + ":/usr/local/go/bin");
        shell.env("CARGO_TARGET_DIR", kept_between_runs("rust-unit-tests"));
        shell.env("RUST_TEST_NOCAPTURE", "1");
        shell
    }

    fn test(&self) -> Ran {
        Ran::of(&mut self.shell(&self.command))
    }

    /// The compiler need not run again, where the command has a step for it.
    fn rerun_with(&self, params: &str) -> Ran {
        let last_step = self.command.rsplit(" && ").next().unwrap();
        let params = params.split(',').map(|param| param.split_once('=').unwrap());
        Ran::of(self.shell(last_step).envs(params))
    }
}

fn the_example_passes_and_catches_a_mistake(language: &Language) {
    for (game, (right, wrong)) in GAMES.into_iter().zip(language.mistakes) {
        let Some(starter) = Starter::new(language, game) else { return };
        let passed = starter.test();
        assert_has(passed.ok(), &["ok"]);
        assert!(!passed.stderr.contains("warning"), "{game}: {}", passed.stderr);

        let source = starter.dir.read(language.bot);
        assert!(source.contains(right), "{game} has no {right}");
        starter.dir.write(language.bot, source.replace(right, wrong));
        let failed = starter.test();
        let said = (failed.stdout + &failed.stderr).to_lowercase();
        assert_ne!(failed.code, Some(0), "{game}: {said}");
        assert!(said.contains("assertion") || said.contains("--- fail"), "{game}: {said}");
    }
}

fn the_helpers_work_as_in_the_arena(language: &Language) {
    let Some(starter) = Starter::new(language, "sutda") else { return };
    let text = |name| fs::read_to_string(repo(&format!("tests/bots/params/{name}"))).unwrap();
    let [bot, test] = language.params.map(text);
    if language.test == language.bot {
        starter.dir.write(language.bot, bot + &test);
    } else {
        starter.dir.write(language.bot, bot).write(language.test, test);
    }
    starter.test().ok();
    for (params, lines) in good_values() {
        let ran = starter.rerun_with(params);
        let printed = |line: &String| ran.ok().contains(&format!("{line}\n"));
        assert!(lines.iter().all(printed), "{params}: {}", ran.stdout);
    }
    for (param, message) in bad_values() {
        let ran = starter.rerun_with(param);
        assert_ne!(ran.code, Some(0), "{param}");
        assert_has(&(ran.stdout + &ran.stderr), &[&message]);
    }
}

macro_rules! languages {
    ($($name:ident: $language:ident),*) => {$(
        /// One test, because Rust starters make the same files in the shared target folder.
        #[test]
        fn $name() {
            the_example_passes_and_catches_a_mistake(&$language);
            the_helpers_work_as_in_the_arena(&$language);
        }
    )*};
}

languages!(in_rust: RUST, in_c: C, in_cpp: CPP, in_go: GO, in_java: JAVA);

#[test]
fn build_passes_over_a_test_that_names_the_hooks_and_needs_a_framework() {
    let broken_tests = [
        (C, "#include <check.h>\nint main(void) { on_turn_start(0); }"),
        (CPP, "#include <no/gtest.h>\nTEST(Mine, Raises) { on_turn_start(0); }"),
        (GO, "package main\nimport \"testing\"\nvar _ = OnTurnStart"),
        (JAVA, "class BotTest { @Test void onTurnStart() { } }"),
    ];
    for (language, test) in broken_tests {
        let dir = Workdir::new();
        dir.run(&format!("new mine --lang {}", language.name)).ok();
        // Without its usual name, the bot is found by its hooks.
        let bot = format!("mine/{}", language.bot);
        fs::rename(dir.path(&bot), dir.path(&bot.replace("ot.", "rain."))).unwrap();
        dir.write(&format!("mine/{}", language.test), test);
        if language.name == "java" {
            // A class in a file of another name makes `build` compile the files beside the bot.
            dir.write(
                "mine/Brain.java",
                dir.read("mine/Brain.java") + "class Memory { Note note; }",
            );
            dir.write("mine/Extras.java", "class Note { }");
        }
        let Some(built) = dir.try_build("mine -o mine.wasm") else { continue };
        built.ok();
        assert!(!built.stderr.to_lowercase().contains("test"), "{}", built.stderr);
        assert!(dir.json("play mine.wasm")["players"][0]["fault"].is_null());
        dir.run("play mine").fails(1, &["sutda-host build"]);
    }
}

#[test]
fn a_bot_that_only_looks_like_a_test_still_builds() {
    let dir = Workdir::new();
    let source = "#include \"sutda.h\"\n#ifdef LOCAL\nint main(void) { }\n#endif\n\
                  sutda_turn on_turn_start(const sutda_turn_start *data) { return sutda_call(data); }";
    if dir.write("mine/speed_test.c", source).build("mine", "bot.wasm") {
        assert!(dir.json("play bot.wasm")["players"][0]["fault"].is_null());
    }
}

//! The JavaScript, TypeScript and Python starters outside the arena, under plain Node and CPython.

use std::path::Path;

use sutda_rules::Catalogue;
use sutda_rules::combo::ScoreTable;

use crate::common::{Ran, Workdir, assert_has, log_of, repo, skip};

/// Runs `program` in the starter's folder, or notes a skip if it is missing.
fn in_starter(dir: &Workdir, folder: &str, program: &str, arguments: &[&str]) -> Option<Ran> {
    if dir.program(program).arg("--version").output().is_err() {
        skip(&format!("a starter's unit test: install {program}"));
        return None;
    }
    let mut command = dir.program(program);
    Some(Ran::of(command.current_dir(dir.path(folder)).env("bet", "2.6").args(arguments)))
}

/// An edit to each game's starter that its test must notice.
fn spoilt(source: &str) -> String {
    source
        .replace(">= 16", ">= 18")
        .replace("lowest + 1", "lowest")
        .replace("points >= best", "points < best")
}

fn the_example_tests_pass_and_can_fail(
    language: &str,
    main: &str,
    program: &str,
    arguments: &[&str],
) {
    let dir = Workdir::new();
    for game in Catalogue::built_in().iter().map(|game| &game.name) {
        dir.run(&format!("new {game} --lang {language} --game {game}")).ok();
        let Some(passed) = in_starter(&dir, game, program, arguments) else { return };
        passed.ok();
        // What the test left behind is no part of the bot.
        for bot in [format!("./{game}"), format!("{game}/{main}")] {
            let played = dir.run(&format!("play {bot} --game {game} --fuel 5M --json"));
            assert!(
                played.json()["players"][0]["fault"].is_null() && played.stderr.is_empty(),
                "{}",
                played.stderr
            );
        }
        let main = format!("{game}/{main}");
        dir.write(&main, spoilt(&dir.read(&main)));
        assert_eq!(in_starter(&dir, game, program, arguments).unwrap().code, Some(1), "{game}");
    }
}

#[test]
fn javascript() {
    the_example_tests_pass_and_can_fail("js", "bot.js", "node", &["--test"]);
}

#[test]
fn python() {
    the_example_tests_pass_and_can_fail("python", "bot.py", "python3", &["-B", "-m", "unittest"]);
}

/// The oldest Node that the tests allow cannot strip types, so esbuild does it.
#[test]
fn typescript() {
    let esbuild = repo("node_modules/esbuild");
    if !Path::new(&esbuild).exists() {
        return skip("the TypeScript starter's unit test: run `npm ci`");
    }
    let strip_then_test = format!(
        "require.extensions['.ts'] = (module, file) => module._compile(require({esbuild:?})
            .transformSync(require('fs').readFileSync(file, 'utf8'), {{ loader: 'ts' }}).code, file);
        require('./bot.test.js');"
    );
    the_example_tests_pass_and_can_fail("ts", "bot.ts", "node", &["-e", &strip_then_test]);
}

const WORDS: [&str; 6] =
    ["codingame", "unomgnomg", "lololafkz", "maoredbcp", "abcdopqyz", "zzzzzzzzz"];

fn expected_scores() -> String {
    WORDS.map(|word| format!("{} ", ScoreTable::classic().score(word.parse().unwrap()))).concat()
}

#[test]
fn nodes_helpers_answer_as_the_arenas_do() {
    let dir = Workdir::new();
    dir.run("new mine --lang js").ok();
    let probe =
        include_str!("../bots/vectors/vectors.js").replace("SITUATIONS", "0 1 5 3 4 9 9 7 9 5 9 2");
    let probe = probe.replace("print(", "note(")
        + "const all = []; function note(...line) { all.push(line.join(' ')); }";
    dir.write("mine/probe.js", format!("{probe} function onGameEnd() {{ print(all.length, all.join().replace(/\\D/g, '').match(/.{{1,9}}/g).reduce((sum, part) => (sum * 7 + Number(part)) % 1e9, 0), all.at(-1), all.at(-3)); }}"));
    let in_arena = log_of(&dir.json("play mine/probe.js --set rounds=1"), 0);
    let script = format!(
        "require('./sdk/node.js'); eval(fs.readFileSync('probe.js', 'utf8') + ';onGameStart(); onGameEnd()');
        print(...{WORDS:?}.map(score), score('short'), param('bet', 1), param('other', 1), readFile('package.json')[0]);"
    );
    let Some(ran) = in_starter(&dir, "mine", "node", &["-e", &script]) else { return };
    assert!(in_arena[0].starts_with("383 "));
    assert_eq!(ran.ok(), format!("{}\n{}0 2.6 1 {{\n", in_arena[0], expected_scores()));
}

#[test]
fn pythons_stand_in_scores_words_and_reads_parameters() {
    let dir = Workdir::new();
    dir.run("new mine --lang python --game combo").ok();
    let script = format!(
        "import bot, sutda_host as host; host.log('logged')\n\
         print(*map(bot.score, {WORDS:?}), bot.score('short'), host.param('bet', 1), host.fuel_left())"
    );
    let Some(ran) = in_starter(&dir, "mine", "python3", &["-c", &script]) else { return };
    assert_has(ran.ok(), &["logged\n", &format!("{}0 3 99299000\n", expected_scores())]);
}

#[test]
fn a_starters_test_is_no_entrant() {
    let dir = Workdir::new();
    for language in ["js", "ts", "python"] {
        dir.run(&format!("new class/{language} --lang {language}")).ok();
        let summary = dir.json(&format!("tournament class/{language} level1 --games 2"));
        assert!(summary["games"] == 2 && summary["rejected"] == serde_json::json!([]), "{summary}");
    }
    let summary = dir.json("tournament class --games 2");
    assert!(summary["games"] == 6 && summary["rejected"] == serde_json::json!([]), "{summary}");
    for language in ["c", "cpp", "go", "java"] {
        dir.run(&format!("new class/{language} --lang {language}")).ok();
    }
    let rejected = &dir.json("tournament class --games 2")["rejected"];
    assert_eq!(crate::common::column(rejected, "name"), ["c", "cpp", "go", "java"]);
    let reasons = rejected.to_string().to_lowercase();
    assert!(reasons.contains("--isolated class/cpp -o") && !reasons.contains("test"), "{reasons}");
}

#[test]
fn the_example_test_still_runs_once_the_bot_is_an_es_module() {
    let dir = Workdir::new();
    dir.run("new mine --lang js").ok();
    let module =
        dir.read("mine/bot.js").replace("function onTurnStart", "export function onTurnStart");
    dir.write("mine/bet.js", "export const bet = param('other', 3);");
    dir.write(
        "mine/bot.js",
        format!("import {{ bet }} from './bet.js';\n{}", module.replace("data, 3", "data, bet")),
    );
    assert!(dir.json("play mine")["players"][0]["fault"].is_null());
    in_starter(&dir, "mine", "node", &["--test"]).inspect(|ran| _ = ran.ok());
}

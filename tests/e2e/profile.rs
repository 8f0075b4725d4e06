//! `profile`, and the fuel that records and `check` give for each move.

use serde_json::Value;
use sutda_league::SparringGame;
use sutda_rules::Seed;

use crate::common::{CALLER, Workdir, assert_has, column, offered_command};

fn sum(list: &Value, field: &str) -> u64 {
    column(list, field).iter().map(|fuel| fuel.as_u64().unwrap()).sum()
}

fn is_named(function: &Value, wanted: &str) -> bool {
    function["name"].as_str().unwrap().to_lowercase().replace('_', "").contains(wanted)
}

/// The bot's own fuel in the first game of a profile, when that is played without one.
fn unprofiled_fuel(dir: &Workdir, bots_and_flags: &str) -> Value {
    let SparringGame { seed, .. } = SparringGame::new(&Seed::new("profile"), "", 2, 0);
    dir.json(&format!("play {bots_and_flags} --seed {seed}"))["players"][0]["fuel"].clone()
}

/// `lines` are where a script's hot function begins, and where its work is done.
fn the_hot_function_comes_first(extension: &str, lines: Option<[u64; 2]>) {
    let dir = Workdir::new();
    let source = format!("hot.{extension}");
    dir.copy(&format!("tests/bots/hot/{source}"));
    let bot = if lines.is_some() { &source } else { "hot.wasm" };
    if lines.is_none() && !dir.build(&source, bot) {
        return;
    }
    for terms in ["equal-fuel", "equal-work"] {
        let flags = format!("--set rounds=30 --terms {terms}");
        let line = format!("profile {bot} --games 1 {flags}");
        let profile = dir.json(&line);
        let [hot, cool] = [0, 1].map(|place| &profile["functions"][place]);
        assert!(is_named(hot, "hotspot") && is_named(cool, "coolspot"), "{profile}");
        let ratio = hot["fuel"].as_f64().unwrap() / cool["fuel"].as_f64().unwrap();
        assert!((2.8..3.2).contains(&ratio), "{ratio} in {profile}");
        assert_eq!(profile["fuel"], sum(&profile["functions"], "fuel"));
        assert_eq!(profile["fuel"], unprofiled_fuel(&dir, &format!("{bot} level2 {flags}")));
        assert_eq!(profile, dir.json(&line));
        let places = [&hot["line"], &profile["lines"][0]["line"]].map(Value::as_u64);
        assert_eq!(places, lines.map_or([None; 2], |lines| lines.map(Some)));
        assert_eq!(hot["file"].as_str(), lines.map(|_| &*source));
    }

    let move_fuel = &dir.json(&format!("play {bot} --seed 1"))["players"][0]["move_fuel"];
    let most_of_a_move = move_fuel[0]["fuel"].as_u64().unwrap() * 3 / 4;
    let starved = dir.json(&format!("play {bot} --seed 1 --fuel {most_of_a_move}"));
    let fault = &starved["players"][0]["fault"];
    let message = fault["message"].as_str().unwrap().to_lowercase().replace('_', "");
    let frames: Vec<_> = message.split("\n  at ").skip(1).collect();
    assert!(fault["kind"] == "fuel" && frames[0].contains("hotspot"), "{message}");
    assert!(frames.iter().any(|frame| frame.replace('-', "").contains("onturnstart")), "{message}");
}

macro_rules! languages {
    ($($name:ident: $extension:literal, $lines:expr;)*) => {$(
        #[test]
        fn $name() {
            the_hot_function_comes_first($extension, $lines);
        }
    )*};
}

mod the_hot_function_comes_first_in {
    use super::the_hot_function_comes_first;

    languages! {
        javascript: "js", Some([7, 8]);
        typescript: "ts", Some([9, 10]);
        python: "py", Some([12, 14]);
        rust: "rs", None;
        c: "c", None;
        cpp: "cpp", None;
        java: "java", None;
        go: "go", None;
    }
}

#[test]
fn statements_without_a_call_or_a_loop_each_get_their_own_fuel() {
    let dir = Workdir::new();
    let product = |factors| vec!["a"; factors].join(" * ");
    let (short, long) = (product(20), product(60));
    dir.write(
        "lines.js",
        format!(
            "function onTurnStart(data) {{\nlet a = 1, b, c;\nfor (let i = 0; i < 100; i++) {{\n\
             b = {short};\nc = {long};\n}}\nreturn sutda.call(data);\n}}"
        ),
    );
    let lines = &dir.json("profile lines.js")["lines"];
    assert_eq!(column(lines, "line")[..2], [5, 4]);
    let ratio = lines[0]["fuel"].as_f64().unwrap() / lines[1]["fuel"].as_f64().unwrap();
    assert!((2.7..3.3).contains(&ratio), "{lines}");
}

#[test]
fn a_line_that_never_runs_costs_nothing() {
    let dir = Workdir::new();
    for head in [
        "for (const e of all)",
        "for (const e in all)",
        "for (let e = 0; e < 500; e++)",
        "let e = 500; while (e--)",
    ] {
        dir.write(
            "dead.js",
            format!("const all = Array(500).fill(1);\nfunction onTurnStart(data) {{\n{head} {{\nif (e < -1) {{\nnever();\n}}\n}}\nreturn sutda.call(data);\n}}"),
        );
        let lines = column(&dir.json("profile dead.js --games 1")["lines"], "line");
        assert!(lines[..2].contains(&3.into()) && !lines.contains(&5.into()), "{head}: {lines:?}");
    }
}

#[test]
fn start_up_is_profiled_on_request_and_deep_recursion_keeps_its_callers() {
    let dir = Workdir::new();
    dir.write(
        "deep.js",
        "function table() { for (let i = 0; i < 50000; i++); }\ntable();\n\
         const even = (n) => n && 1 + odd(n - 1);\nconst odd = (n) => n && 1 + even(n - 1);\n\
         function onTurnStart(data) { even(2000); return sutda.die(); }",
    );
    let line = "profile deep.js --games 1 --set rounds=1";
    let (hooks, all) = (dir.json(line), dir.json(&format!("{line} --start-up")));
    assert_eq!(
        all["fuel"].as_u64(),
        Some(hooks["fuel"].as_u64().unwrap() + all["startup"].as_u64().unwrap())
    );
    assert!(
        all["functions"][0]["name"] == "table"
            && !column(&hooks["functions"], "name").contains(&"table".into())
    );
    let hook = hooks["functions"].as_array().unwrap().iter().find(|it| it["name"] == "onTurnStart");
    assert!(hook.unwrap()["total_fuel"].as_f64().unwrap() > 0.95 * hooks["fuel"].as_f64().unwrap());
}

#[test]
fn the_hosts_prices_go_to_the_line_that_called() {
    let dir = Workdir::new();
    dir.write(
        "words.js",
        "function findWord() {\n  let sum = 0;\n  for (let i = 0; i < 200; i++) {\n    \
         score('abcdefghi');\n    for (let j = 0; j < 20; j++) sum += j;\n  }\n  return 'abcdefghi';\n}",
    );
    let flags = "--game combo --set turns=2 --fuel 30M";
    let profile = dir.json(&format!("profile words.js --games 1 {flags}"));
    let prices = 2 * 200 * 100_000;
    assert_eq!(profile["lines"][0]["line"], 4);
    let fuel = profile["lines"][0]["fuel"].as_u64().unwrap();
    assert!((prices..prices + prices / 50).contains(&fuel), "{profile}");
    assert_eq!(profile["fuel"], unprofiled_fuel(&dir, &format!("words.js annealing {flags}")));
}

#[test]
fn a_projects_profile_names_its_files_and_is_the_same_on_any_threads() {
    let dir = Workdir::new();
    dir.write(
        "mine/bot.py",
        "from 계산 import 깊이\ndef on_turn_start(data):\n    깊이(40)\n    return data.call()\n",
    );
    dir.write(
        "mine/계산.py",
        "def 깊이(n):\n    total = sum(range(500))\n    return n and 깊이(n - 1)\n",
    );
    let profile = dir.json("profile mine --set rounds=10 --jobs 1");
    let first = &profile["functions"][0];
    assert_eq!([&first["name"], &first["file"]], ["깊이", "계산.py"]);
    assert_eq!(profile["lines"][0]["line"], 2);
    let functions = profile["functions"].as_array().unwrap();
    let hook = functions.iter().find(|function| function["name"] == "on_turn_start").unwrap();
    assert!(hook["total_fuel"].as_u64() >= first["total_fuel"].as_u64());
    assert_eq!(profile, dir.json("profile mine --set rounds=10 --jobs 3"));
    assert_has(
        dir.run("profile mine --set rounds=10").ok(),
        &["계산.py:2", "total = sum(range(500))"],
    );
}

#[test]
fn the_page_holds_an_authors_text_as_text_and_a_fault_is_profiled_up_to_its_end() {
    let dir = Workdir::new();
    dir.write(
        "odd.js",
        "const all = { '<script>\\u001b[2J': () => { for (;;); /* <img src=x> */ } };\n\
         function onTurnStart() { Object.values(all)[0](); }",
    );
    let ran = dir.run("profile odd.js --games 1 --fuel 1M --html out/flame.html");
    assert_has(ran.ok(), &["A fault in 1 game", "used up the 1,000,000 fuel"]);
    assert!(!ran.stdout.contains('\u{1b}'));
    let page = dir.read("out/flame.html");
    assert_has(&page, &["id=\"flame\"", "&#60;script&#62;", "&#60;img src=x&#62;"]);
    assert_eq!([page.matches("<script>").count(), page.matches("<img").count()], [1, 0]);
    dir.run("profile odd.js --html odd.js").fails(2, &["named like a bot"]);
}

const SPIKE: &str = "let round, kept; function onRoundStart(data) { round = data.round; }
    function onTurnStart(data) {
      if (round === 7) for (let i = 0; i < 20000; i++);
      if (round === 4) kept = new Uint8Array(9e6);
      return sutda.die();
    }";

#[test]
fn a_record_has_the_fuel_of_each_move() {
    let dir = Workdir::new();
    dir.write("spike.js", SPIKE).write("caller.js", CALLER);
    let record = dir.json("play caller.js spike.js --set rounds=9 --seed 1");
    for (seat, player) in record["players"].as_array().unwrap().iter().enumerate() {
        let rounds = record["rounds"].as_array().unwrap().iter().zip(1..);
        let moved = rounds.flat_map(|(round, number)| {
            column(&round["turns"], "seat")
                .into_iter()
                .filter(move |it| *it == seat)
                .map(move |_| number)
        });
        assert_eq!(column(&player["move_fuel"], "round"), Vec::from_iter(moved));
        assert!(sum(&player["move_fuel"], "fuel") < player["fuel"].as_u64().unwrap());
    }
    let moves = record["players"][1]["move_fuel"].as_array().unwrap();
    assert!(moves.iter().any(|it| it["round"] == 7 && it["fuel"].as_u64() > Some(1_000_000)));
    assert!(moves.iter().any(|it| it["round"] == 8 && it["fuel"].as_u64() < Some(10_000)));
}

#[test]
fn check_says_where_each_peak_was() {
    let dir = Workdir::new();
    dir.write("spike.js", SPIKE.replace("9e6", "3e6").replace("20000", "200000"));
    let line = "check spike.js --games 2 --set rounds=9 --seed 1";
    let found = dir.json(line);
    let at = &found["peak_at"];
    assert_eq!([&at["fuel"]["round"], &at["memory"]["round"], &at["startup"]["round"]], [7, 4, 0]);
    assert!(at["bank"]["seed"].is_string() && at["bank"]["round"].is_null());

    let text = dir.run(line);
    let again = dir.run(offered_command(text.ok(), "Fuel for one move"));
    let peak = sutda_rules::quantity::count(found["peak"]["fuel"].as_u64().unwrap());
    assert_has(
        again.ok(),
        &["Round 7", &format!("spike spent {peak} fuel"), at["fuel"]["seed"].as_str().unwrap()],
    );
}

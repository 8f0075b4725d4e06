//! What goes between a referee and its bots.

use serde_json::{Value, json};

use super::{ASKS_ALL, SCORES_MOVES, playing, with_game, write_game};
use crate::common::{Workdir, assert_has, column, log_of, repo, wasm};

#[test]
fn numfield_as_a_plug_in_gives_the_same_scores_for_the_same_bets() {
    let dir = Workdir::new();
    dir.write("rash.js", "const initial_turn = () => 40, turn = initial_turn;");
    dir.write("wrong.js", "const initial_turn = () => 3, turn = (a, b, c, n) => n < 9 ? 3 : 100;");
    let sixteen = "random11 shark5 strat23 nihilist ".repeat(4);
    for (bots, settings) in [
        ("random11 shark6", "--set score=500"),
        ("rash.js wrong.js const1 random11 shark5", "--set bonus=7"),
        (&sixteen, "--set turns=40"),
    ] {
        let built_in = dir.json(&format!("play {bots} --game numfield {settings} --seed 7"));
        let bets = column(&built_in["rounds"], "bets");
        assert!(bets.len() >= 40);
        let faults = column(&built_in["players"], "fault");
        let cut_at = Vec::from_iter(faults.iter().map(|fault| fault["round"].clone()));
        dir.write(
            "again.js",
            format!(
                "const bets = {}, cutAt = {};
                const act = ({{ turn, seat }}) => turn + 1 === cutAt[seat] ? 100 : bets[turn][seat];",
                json!(bets),
                json!(cut_at)
            ),
        );
        let (bots, game) = ("again.js ".repeat(faults.len()), repo("tests/games/numfield"));
        let plug_in = dir.json(&format!("play {bots} --game {game} {settings}"));
        assert_eq!(plug_in["rounds"].as_array().unwrap().len(), bets.len());
        for field in ["score", "rank"] {
            assert_eq!(column(&plug_in["players"], field), column(&built_in["players"], field));
        }
    }
}

#[test]
fn a_move_past_a_limit_is_its_bots_fault_and_never_reaches_the_referee() {
    let dir =
        with_game("function next(moves) { print(moves[0] === null); return { scores: [9, 1] }; }");
    let nested = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    for (answer, refusal) in [
        ("'x'.repeat(4094)".to_owned(), None),
        ("'x'.repeat(4095)".to_owned(), Some("a move may have 4")),
        (nested(16), None),
        (nested(17), Some("nested 16 deep")),
        (nested(200), Some("nested 16 deep")),
        ("null".to_owned(), Some("returned null")),
        ("undefined".to_owned(), Some("undefined")),
    ] {
        let record = dir.write("bot.js", playing(&answer)).json("play bot.js one --game g");
        let bot = &record["players"][0];
        assert_eq!(record["rounds"][0]["log"], json!([refusal.is_some().to_string()]), "{answer}");
        assert_eq!(bot["score"], if refusal.is_some() { 0 } else { 9 }, "{answer}");
        if let Some(refusal) = refusal {
            assert_eq!((&bot["fault"]["kind"], &bot["rank"]), (&json!("illegal-move"), &json!(2)));
            assert_has(bot["fault"]["message"].as_str().unwrap(), &[refusal]);
        }
    }
}

#[test]
fn a_seat_that_faults_is_asked_no_more_and_ends_last() {
    let dir = with_game(
        "let round = 0; function next(moves) {
            const illegal = moves.map((it) => it === 'foul' && 'fouled');
            return ++round < 100 ? { ask: [0, 0, 0, 0], illegal } : { scores: [50, 50, -3, 4] };
        }",
    );
    dir.write("foul.js", "function act() { print('asked'); return 'foul'; }");
    dir.write("wordy.js", playing("'x'.repeat(4094)"));
    let record = dir.json("play foul.js wordy.js one two --game g");
    assert_eq!(log_of(&record, 0), ["asked"]);
    assert_eq!(column(&record["players"], "score"), [-4, -4, -3, 4]);
    let faults = column(&record["players"], "fault");
    assert_eq!([0, 1].map(|seat| &faults[seat]["round"]), [1, 65]);
    assert_eq!(faults[0]["message"], "fouled");
    assert_has(faults[1]["message"].as_str().unwrap(), &["256", "in a game"]);
}

#[test]
fn the_deal_follows_the_seed_alone_and_no_bot_shares_it() {
    let dir = with_game("function next() { return { scores: [0, 0], show: `${Math.random()}` }; }");
    dir.write("dice.js", playing("`${Math.random()}`"));
    let round = |line: &str| dir.json(&format!("play {line} --game g"))["rounds"][0].clone();
    let first = round("dice.js dice.js --seed 1");
    assert!(!first["moves"].as_array().unwrap().contains(&first["show"]["text"]));
    assert_eq!(round("two one --seed 1")["show"], first["show"]);
    assert_ne!(round("two one --seed 2")["show"], first["show"]);
}

#[test]
fn the_referee_has_limits_of_its_own() {
    let dir = with_game(
        "function next() { new Uint8Array(80 << 20); for (let i = 0; i < 1e5; i++); return { scores: [1, 0] }; }",
    );
    let record = dir.json("play one two --game g --fuel 100K --memory 8MiB --terms equal-work");
    assert_eq!(column(&record["players"], "fault"), [Value::Null, Value::Null]);
}

#[test]
fn a_referee_can_be_typescript_python_or_a_component() {
    let typescript = "export const start = (): object => ({ ask: [0, 0] });
        export const next = (scores: number[]) => ({ scores });";
    let python =
        "def start(setup): return {'ask': [0, 0]}\ndef next(moves): return {'scores': moves}";
    let component = wasm::referee(include_str!("../../games/referee.wat"));
    for (file, referee) in [
        ("referee.ts", typescript.as_bytes()),
        ("referee/main.py", python.as_bytes()),
        ("referee.wasm", &component),
    ] {
        let dir = with_game("");
        std::fs::remove_file(dir.path("g/referee.js")).unwrap();
        let record = dir.write(&format!("g/{file}"), referee).json("play two one --game g");
        assert_eq!(column(&record["players"], "score"), [2, 1], "{file}");
    }
}

#[test]
fn games_for_one_and_for_a_full_table_can_compare_two_bots() {
    let dir = Workdir::new();
    let counts =
        "function next(moves) { return { scores: moves.map((it) => 100 * moves.length + it) }; }";
    for (seats, score) in [("[1, 1]", 102), ("[16, 16]", 1602)] {
        write_game(&dir, seats, ASKS_ALL, counts);
        let summary = dir.json(&format!("match two one --game g --games 4 --out run{score}"));
        assert_eq!(column(&summary["players"], "wins"), [4, 0]);
        let record = dir.json(&format!("replay run{score} --number 1"));
        let mut scores = column(&record["players"], "score");
        scores.sort_by_key(Value::as_i64);
        assert_eq!(scores, [score - 1, score]);
    }
}

#[test]
fn what_a_game_shows_stays_text_in_a_terminal() {
    let dir = with_game(
        "function next() { print('\\x1b[2Jsaid'); return { scores: [1, 0], illegal: ['\\x1b[2Jwhy'], show: '\\x1b[2Jshown\\nbelow' }; }",
    );
    let shown = dir.write("bot.js", playing("'\\u009b2J'")).run("play bot.js one --game g");
    assert_has(shown.ok(), &["said", "why", "shown\n  below"]);
    assert!(!shown.stdout.contains(['\x1b', '\u{9b}']), "{}", shown.stdout);
}

#[test]
fn a_moves_keys_arrive_sorted_and_false_asks_nobody() {
    let dir = Workdir::new();
    let next = "const next = (moves) => ({ scores: [0, 0], show: JSON.stringify(moves) });";
    write_game(&dir, "[2, 2]", "const start = () => ({ ask: [0, false] });", next);
    let record = dir
        .write("bot.js", playing("{ b: [{ d: 1, c: 2 }], a: 3 }"))
        .json("play bot.js one --game g");
    assert_eq!(record["rounds"][0]["show"]["text"], r#"[{"a":3,"b":[{"c":2,"d":1}]},null]"#);
}

#[test]
fn half_an_emoji_in_a_step_is_no_failure() {
    let dir = with_game(
        r"const next = () => ({ scores: [0, 0], show: '😀😀'.slice(1) + '\\ud83d😀'.slice(0, -1) });",
    );
    let record = dir.json("play one two --game g");
    assert_eq!(record["rounds"][0]["show"]["text"], "\u{fffd}😀\\ud83d\u{fffd}");
}

#[test]
fn a_bot_is_checked_profiled_tuned_and_graded() {
    let dir = with_game(SCORES_MOVES);
    dir.write("class/ana.js", playing("Math.round(param('bid', 0))"));
    dir.write("class/ben.js", playing("5"));
    assert_eq!(dir.json("check class/ana.js --game g")["ok"], true);
    let functions = &dir.json("profile class/ana.js --game g")["functions"];
    assert!(column(functions, "name").contains(&json!("act")));
    let tuned = dir.json("tune class/ana.js --param bid=0..3 --against two --game g --games 400");
    assert_eq!(tuned["best"]["bid"], 3);
    dir.run("grade class --game g --games 4 --out graded").ok();
    assert_has(&dir.read("graded/grades.csv"), &["ana", "ben"]);
}

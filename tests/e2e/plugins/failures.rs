//! A referee's failure is nobody's loss, and no entrant's way to stop a contest.

use serde_json::json;

use super::{ASKS_ALL, FRAIL, playing, with_game, write_game};
use crate::common::{Workdir, assert_has, column, offered_command};

#[test]
fn a_failure_stops_the_run_with_the_referees_file_and_line() {
    for (body, saying) in [
        (
            "\n\nreturn moves.no.such;",
            "TypeError: cannot read property 'such' of undefined (referee.js:4)",
        ),
        ("\nfor (;;);", "fuel for one move (referee.js:3)"),
        ("\nreturn next(moves) + 1;", "referee.js:3"),
        ("", "referee.js:2: returned"),
        ("return { scores: [1] };", "referee.js:2: returned a step that has [1] as `scores`"),
        ("return { scores: [1, 0.5] };", "for seat 1 the score 0.5, which is not whole"),
        ("return { scores: [1, NaN] };", "no score for seat 1"),
        ("return { score: [1, 0] };", "the key `score`, which is none of"),
        ("return { ask: [0, 'x'.repeat(65536)] };", "for seat 1 a view that is larger than 64"),
        ("return { ask: [0, 0], show: 'x'.repeat(65537) };", "shows more than 64"),
        ("return { ask: [null, null] };", "no scores after 10,000 steps"),
    ] {
        let dir = with_game(&format!("function next(moves) {{ {body} }}"));
        let stopped = dir.run("tournament one two --game g --games 2 --jobs 1");
        stopped.fails(1, &["the referee failed", saying]);
        dir.run(offered_command(&stopped.stderr, "Repeat it")).fails(1, &[saying]);
    }
}

#[test]
fn a_referee_that_cannot_start_is_no_bots_refusal() {
    let dir = Workdir::new();
    for (start, saying) in [
        ("function start( {", "the game cannot be played: referee.js:"),
        ("", "it has no function start"),
        ("function start() { throw new Error('no deck'); }", "no deck (referee.js:1)"),
    ] {
        write_game(&dir, "[2, 2]", start, FRAIL);
        dir.run("tournament one two --game g").fails(1, &[saying]);
    }
    std::fs::remove_file(dir.path("g/referee.js")).unwrap();
    dir.write("g/referee.py", "def start(setup):\n    return 1 / 0\ndef next(moves): pass\n");
    dir.run("play one two --game g").fails(1, &["ZeroDivisionError", "referee.py:2"]);
}

#[test]
fn an_entrant_whose_move_the_referee_fails_on_is_withdrawn_and_the_rest_play_on() {
    let dir = with_game(FRAIL);
    let line = "tournament one strange.js two --game g --games 10 --out run";
    let summary = dir.write("strange.js", playing("'secret'")).json(line);
    assert_eq!(column(&summary["players"], "name"), ["two", "one"]);
    assert_eq!(column(&summary["players"], "faults"), [0, 0]);
    assert_eq!(summary["players"][0]["wins"], 10);
    assert_eq!(column(&summary["rejected"], "name"), ["strange"]);
    assert_has(summary["rejected"][0]["reason"].as_str().unwrap(), &["withdrawn", "referee.js:2"]);
    assert!(!dir.read("run/report.html").contains("secret"));
    assert_eq!(dir.json(line), summary);
}

#[test]
fn a_failure_that_takes_two_entrants_blames_neither() {
    let dir = with_game(
        "function next(scores) { if (scores.includes(3) && scores.includes(4)) throw 'secret'; return { scores }; }",
    );
    dir.write("three.js", playing("3")).write("four.js", playing("4"));
    let summary =
        dir.json("tournament three.js four.js one --game g --seats 2 --games 6 --out run");
    assert_eq!((&summary["games"], &summary["rejected"]), (&json!(12), &json!([])));
    assert_eq!(column(&summary["voids"], "name"), ["nobody"]);
    assert_has(summary["notes"][0].as_str().unwrap(), &["failed in 6 games"]);
    let report = dir.read("run/report.html");
    assert!(report.contains("the referee failed") && !report.contains("secret"));
}

/// Two rounds, in the second of which each seat sees the first's moves. It throws on a text.
const TWO_ROUNDS: &str = "let first; function next(moves) {
    const scores = moves.map((it) => +(it ?? 0).toFixed());
    return first ? { scores } : { ask: moves.map(() => (first = moves)) };
}";

#[test]
fn a_strange_move_that_is_kept_for_a_lost_game_is_still_blamed() {
    let dir = with_game(TWO_ROUNDS);
    dir.write("dodge.js", "const act = (seen) => seen.includes?.(9) ? 'x' : 5;");
    dir.write("nine.js", playing("9"));
    let summary = dir.json("tournament nine.js dodge.js one --game g --seats 2 --games 6");
    assert_eq!(column(&summary["rejected"], "name"), ["dodge"]);
}

#[test]
fn no_entrant_can_frame_another() {
    let ties_repeat =
        "const next = (scores) => scores[0] === scores[1] ? { ask: [0, 1] } : { scores };";
    let is_planted = "let kept = 0, turn = 0; function next(moves) {
        if (turn++ === 0) return (kept = moves[0] ?? 0), { ask: [null, 1] };
        return { scores: [moves[1] === 7 ? +kept.toFixed() : 0, 0] };
    }";
    for (start, next, framer) in [
        ("const start = () => ({ ask: [0, 1] });", ties_repeat, "(seat) => seat ? 7 : 8"),
        ("const start = () => ({ ask: [0, null] });", is_planted, "() => 'x'"),
    ] {
        let dir = Workdir::new();
        write_game(&dir, "[2, 2]", start, next);
        dir.write("victim.js", playing("7")).write("framer.js", format!("const act = {framer};"));
        let summary = dir.json("tournament victim.js framer.js --game g --games 6");
        assert_eq!(summary["rejected"], json!([]));
        assert_eq!(column(&summary["voids"], "name"), ["nobody"]);
    }
}

#[test]
fn without_built_ins_strange_entrants_are_withdrawn_and_a_broken_game_is_still_an_error() {
    let dir = with_game(FRAIL);
    std::fs::rename(dir.path("g/bots"), dir.path("in")).unwrap();
    dir.write("in/a.js", playing("'a'")).write("in/b.js", playing("'b'"));
    let line = "tournament in --game g --seats 2 --games 6";
    assert_eq!(column(&dir.json(line)["rejected"], "name"), ["a", "b"]);
    dir.write("g/referee.js", format!("{ASKS_ALL}\nconst next = () => nothing;"));
    dir.run(line).fails(1, &["no game had a result", "referee.js:2"]);
}

#[test]
fn game_check_finds_each_kind_of_trouble() {
    let dir = Workdir::new();
    for (next, check) in [
        (FRAIL, "nonsense"),
        (
            "function next(moves) { return { scores: moves.map((it) => +(it.no === 1)) }; }",
            "faults",
        ),
        ("function next() { return { ask: [null, null] }; }", "ends"),
        ("function next(moves) { return { scores: [0, 0], illegal: ['no'] }; }", "built-ins"),
    ] {
        write_game(&dir, "[2, 2]", ASKS_ALL, next);
        let ran = dir.run("game check g --games 2 --json");
        assert_eq!(ran.code, Some(1), "{check}");
        let findings: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
        assert!(column(&findings["problems"], "check").iter().all(|it| it == check), "{findings}");
    }
}

#[test]
fn game_check_reports_an_advantage_only_where_there_is_one() {
    for (chance, favoured) in [(0.5, json!([])), (0.2, json!([1]))] {
        let dir = Workdir::new();
        let next = format!(
            "const next = () => ({{ scores: Math.random() < {chance} ? [1, 0] : [0, 1] }});"
        );
        write_game(&dir, "[2, 2]", ASKS_ALL, &next);
        let findings = dir.json("game check g --seed 7");
        assert_eq!(column(&findings["advantages"], "favoured"), [favoured.clone(), favoured]);
    }
}

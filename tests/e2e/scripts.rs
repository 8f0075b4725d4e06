//! JavaScript and TypeScript as people write and save them.

use crate::common::{CALLER, Ran, Workdir, assert_has, column, log_of};

const KOREAN: &str = "// 섯다 봇입니다\nfunction onTurnStart(data) {\n  print('광땡');\n  return sutda.call(data);\n}\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_way_of_saving_a_script_plays() {
    let marked = format!("\u{feff}{KOREAN}");
    let files = [
        marked.clone().into_bytes(),
        KOREAN.replace('\n', "\r\n").into_bytes(),
        KOREAN.replace('\n', "\r").into_bytes(),
        format!("\u{feff}#!/usr/bin/env node\n{KOREAN}").into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(KOREAN, u16::to_le_bytes),
        encoding_rs::EUC_KR.encode(KOREAN).0.into_owned(),
    ];
    let dir = Workdir::new();
    for (number, bytes) in files.iter().enumerate() {
        for name in ["my bots/내 봇.JS", "my bots/내 봇.ts"] {
            let record =
                Ran::of(&mut dir.write(name, bytes).command(["play", name, "--json"])).json();
            assert_eq!(
                (&*log_of(&record, 0)[0], &record["players"][0]["name"]),
                ("광땡", &"내 봇".into()),
                "{number}"
            );
        }
    }
}

#[test]
fn every_way_of_defining_hooks_plays() {
    let styles = [
        "function onTurnStart(d) { implicit = 010; with (Math) print(max(implicit)); return sutda.call(d); }",
        "const onTurnStart = (d) => (print(8), sutda.call(d));",
        "globalThis.onTurnStart = function (d) { print(8); return sutda.call(d); };",
        "export function onTurnStart(d) { print(8); return sutda.call(d); }",
        "export const eight = await 8; function onTurnStart(d) { print(eight); return sutda.call(d); }",
        "export default { n: 8, onTurnStart(d) { print(this.n); return sutda.call(d); } };",
        "module.exports = { n: 8, onTurnStart(d) { print(this.n); return sutda.call(d); } };",
        "exports.onTurnStart = (d) => (console.log(8), sutda.call(d));",
        "class Bot { n = 8; onTurnStart(d) { print(this.n); return sutda.call(d); } } module.exports = new Bot();",
        "var onTurnStart = () => null; function onGameStart() { onTurnStart = (d) => (print(8), sutda.call(d)); }",
        "const sutda = 8, module = 1; function onTurnStart(d) { delete d.pot; d.more = print(sutda); return {action: 'd' + 'ie', money: 0.5 * 2}; }",
    ];
    let dir = Workdir::new();
    for style in styles {
        let record = dir.write("bot.js", style).json("play bot.js --set rounds=3");
        assert!(
            record["players"][0]["fault"].is_null() && log_of(&record, 0)[0] == "8",
            "{style}\n{record}"
        );
    }
}

#[test]
fn a_script_that_cannot_play_is_refused_with_its_line() {
    let cases: [(&str, &str, &[&str]); 9] = [
        ("a.js", "let a;\n\nfunction onTurnStart( {\n  return 1 +;\n}", &["a.js:4: SyntaxError"]),
        (
            "b.js",
            "export function onTurnStart() {\n  return 1 +;\n}",
            &["b.js:2: SyntaxError", "return 1 +;"],
        ),
        (
            "c.js",
            "// onturnstart\n\nfunction onturnstart() {}",
            &["c.js:3:", "Did you mean onTurnStart"],
        ),
        ("d.js", "function on_turn_start() {}", &["d.js:1:", "where it says on_turn_start"]),
        ("e.js", "function play() {}", &["e.js:1:", "no function onTurnStart"]),
        ("f.js", "\nimport fs from 'fs';", &["f.js:2:", "cannot import \"fs\""]),
        ("g.js", "function findWord() {}", &["Combo bot", "--game combo"]),
        ("h.js", "print(“hi”);", &["curly quotes"]),
        ("i.ts", "type A = 1;\n\n\nlet a: = 2;", &["i.ts:4: SyntaxError"]),
    ];
    let dir = Workdir::new();
    for (name, source, saying) in cases {
        dir.write(name, source).run(&format!("play {name}")).fails(1, saying);
    }
    for name in ["deep.js", "deep.ts"] {
        let nested = format!("{}{}", "[".repeat(200_000), "]".repeat(200_000));
        dir.write(name, nested).run(&format!("play {name}")).fails(1, &[name, "deeply nested"]);
    }
}

#[test]
fn a_misspelt_optional_hook_gets_a_note() {
    let ran = Workdir::new()
        .write("bot.js", format!("{CALLER}function onRoundstart() {{}}"))
        .run("play bot.js -q");
    ran.ok();
    assert_has(&ran.stderr, &["onRoundstart is never called; did you mean onRoundStart?"]);
}

#[test]
fn typescript_fails_at_the_authors_own_line_and_may_be_sloppy() {
    let source = "import type { X } from './x';\ninterface A {\n  a: 1;\n}\nenum Size { Small = 1, Big }\n\n\
                  function onTurnStart(data: TurnStart): Turn {\n  implicit = Size.Big as number;\n\n  throw new Error(`size ${implicit}`);\n}\n";
    let dir = Workdir::new();
    dir.write("bot.ts", source).build("bot.ts", "bot.wasm");
    for bot in ["bot.ts", "bot.wasm"] {
        let fault = &dir.json(&format!("play {bot}"))["players"][0]["fault"];
        assert_eq!(
            (&fault["message"], &fault["line"]),
            (&"Error: size 2 (bot.ts:10)".into(), &10.into())
        );
    }
}

#[test]
fn typescript_fails_at_the_right_line_of_an_expression_that_spans_several() {
    let terms =
        ["1", "'섯다섯다섯다섯다😀😀😀😀'.length", "data.pot", "(data.pot as number)", "data.pot"];
    for failing in 0..terms.len() {
        let mut terms = terms;
        terms[failing] = "(data as any).no.such";
        let source = format!(
            "function onTurnStart(data: TurnStart) {{\n  return {};\n}}",
            terms.join(" +\n    ")
        );
        let record = Workdir::new().write("bot.ts", source).json("play bot.ts");
        assert_eq!(record["players"][0]["fault"]["line"], failing + 2);
    }
}

#[test]
fn each_line_of_the_log_knows_its_step() {
    let hooks = ["onGameStart", "onRoundStart", "onRoundEnd", "onGameEnd"];
    let script = hooks.map(|hook| format!("function {hook}() {{ print(); }}")).concat()
        + "function onTurnStart(data) { print(); return sutda.call(data); }";
    let record = Workdir::new().write("bot.js", script).json("play bot.js bot.js --set rounds=1");
    let steps = |seat: usize| column(&record["players"][seat]["log"], "step");
    assert_eq!(steps(0), [1, 0, 1, 3, 4]);
    assert_eq!(steps(1), [1, 0, 2, 3, 4]);
}

#[test]
fn the_console_shows_values_as_authors_expect() {
    let script = r#"const ring = {}; ring.me = ring;
        console.log("a", 1, [1, "b"], {k: null}, undefined, new Map([[1, 2n]]), ring);
        console.warn("%s has %d", "she", 3, "more");
        print("half \ud83d");
        print();"#;
    let record = Workdir::new().write("bot.js", format!("{CALLER}{script}")).json("play bot.js");
    let expected = [
        r#"a 1 [1, "b"] {k: null} undefined Map {1 => 2n} {me: [Circular]}"#,
        "she has 3 more",
        "half \u{fffd}",
        "",
    ];
    assert_eq!(log_of(&record, 0), expected);
}

#[test]
fn a_built_script_plays_move_for_move_and_spends_the_same_fuel() {
    let dir = Workdir::new();
    dir.write("bot.js", "const began = performance.now();
        function onTurnStart(d) { print(Math.random(), performance.now() - began, fuelLeft()); return sutda.raise(d, Math.random() * 9); }");
    dir.build("bot.js", "built.wasm");
    let [script, built] =
        ["bot.js", "built.wasm"].map(|bot| dir.json(&format!("play {bot} level2 --seed 7")));
    assert_eq!((&script["rounds"], log_of(&script, 0)), (&built["rounds"], log_of(&built, 0)));
    assert_eq!(script["players"][0]["fuel"], built["players"][0]["fuel"]);
}

/// Fuel is exact, so this catches a costlier runtime without timing anything.
#[test]
fn an_idle_script_stays_cheap() {
    let record = Workdir::new()
        .write("bot.js", "function onTurnStart() { return {action: 'die', money: 1}; }")
        .json("play bot.js --seed 7");
    let per_round = record["players"][0]["fuel"].as_u64().unwrap()
        / record["rounds"].as_array().unwrap().len() as u64;
    assert!(per_round < 5600, "{per_round}");
}

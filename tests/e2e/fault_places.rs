//! A script that runs out of fuel, memory or stack is told where, and who called.

use crate::common::{Workdir, assert_has};

const JAVASCRIPT: &str = "function sink(depth) {
  let kept = [], count = 0;
  TROUBLE
}
function plan() {
  return 1 + sink(0);
}
function onTurnStart(data) {
  plan();
}";

const PYTHON: &str = "def sink(depth):
    kept, count = [], 0
    TROUBLE

def plan():
    return 1 + sink(0)

def on_turn_start(data):
    plan()
";

fn fault(dir: &Workdir, bot: &str) -> (String, u64, String) {
    let record = dir.json(&format!("play {bot} --seed 1 --memory 40MiB --fuel 300M"));
    let fault = &record["players"][0]["fault"];
    let text = |field: &str| fault[field].as_str().unwrap().to_owned();
    (text("kind"), fault["line"].as_u64().unwrap_or(0), text("message"))
}

#[test]
fn javascript_and_typescript_name_the_line_and_its_callers() {
    let dir = Workdir::new();
    for (kind, trouble) in [
        ("fuel", "while (true) count++;"),
        ("fuel", "for (;;);"),
        ("fuel", "/^(a+)+$/.test('a'.repeat(50) + 'b');"),
        ("memory", "while (true) kept.push(new Uint8Array(1e7));"),
        ("memory", "new ArrayBuffer(2e9);"),
        ("stack", "return 1 + sink(depth + 1);"),
    ] {
        let script = JAVASCRIPT.replace("TROUBLE", trouble);
        dir.write("mine.js", &script).write("mine.ts", format!("type A = 1;\n\n\n{script}"));
        for (file, shift) in [("mine.js", 0), ("mine.ts", 3)] {
            let (found, line, message) = fault(&dir, file);
            assert_eq!((&*found, line), (kind, 3 + shift), "{trouble}: {message}");
            let [sink, plan, hook] = [3, 6, 9].map(|line| format!("({file}:{})", line + shift));
            let calls =
                format!(" {sink}\n  at sink {sink}\n  at plan {plan}\n  at onTurnStart {hook}");
            assert!(message.ends_with(&calls), "{trouble}: {message}");
        }
    }
}

#[test]
fn python_names_the_line_and_its_callers() {
    let dir = Workdir::new();
    for (kind, trouble) in [
        ("fuel", "while True: count += 1"),
        ("fuel", "import random; random.sample(range(10**7), 10**5)"),
        ("memory", "while True: kept.append(bytes(10**7))"),
    ] {
        dir.write("mine.py", PYTHON.replace("TROUBLE", trouble));
        let (found, line, message) = fault(&dir, "mine.py");
        assert_eq!((&*found, line), (kind, 3), "{trouble}: {message}");
        let calls = " (mine.py:3)\n  at sink (mine.py:3)\n  at plan (mine.py:6)\n  at on_turn_start (mine.py:9)";
        assert!(message.ends_with(calls), "{trouble}: {message}");
    }
    dir.write("mine.py", PYTHON.replace("TROUBLE", "return 1 + sink(depth + 1)"));
    let (kind, line, message) = fault(&dir, "mine.py");
    assert_eq!((&*kind, line), ("stack", 3));
    assert_has(&message, &["line 3, in sink", "line 6, in plan", "line 9, in on_turn_start"]);
}

#[test]
fn the_place_is_found_in_any_file_at_the_top_level_and_far_down() {
    let dir = Workdir::new();
    let gap = "\n".repeat(700);
    dir.write(
        "js/bot.js",
        "import { Deck } from './lib/덱.js';\nexport const onTurnStart = () => new Deck().섞기();",
    );
    dir.write(
        "js/lib/덱.js",
        format!("export class Deck {{\n  섞기() {{ let a = 0;{gap}for (;;) a++;\n}} }}"),
    );
    assert_has(&fault(&dir, "js").2, &["\n  at 섞기 (lib/덱.js:702)\n  at onTurnStart (bot.js:2)"]);

    dir.write(
        "py/bot.py",
        "from lib.deck import Deck\ndef on_turn_start(data):\n    Deck().shuffle()\n",
    );
    dir.write(
        "py/lib/deck.py",
        format!("class Deck:\n    def shuffle(self):{gap}        while True: pass\n"),
    );
    assert_has(
        &fault(&dir, "py").2,
        &["\n  at Deck.shuffle (lib/deck.py:702)\n  at on_turn_start (bot.py:3)"],
    );

    dir.write("top.js", "function onTurnStart() {}\nfor (;;);");
    dir.write("top.py", "def on_turn_start(data): pass\nwhile True: pass");
    for file in ["top.js", "top.py"] {
        let message = fault(&dir, &format!("{file} --startup-fuel 20M")).2;
        assert!(message.ends_with(&format!("\n  at the top level ({file}:2)")), "{message}");
    }
}

/// The host reads the calls from memory, which a large file or argument makes the runtime grow.
#[test]
fn the_place_is_found_in_a_bot_with_megabytes_of_data() {
    let dir = Workdir::new();
    dir.write("js/table.txt", "x".repeat(3_000_000)).write("py/table.txt", "x".repeat(3_000_000));
    dir.write("js/bot.js", "function onTurnStart() {\n  for (;;) String(readFile);\n}");
    dir.write("py/bot.py", "def on_turn_start(data):\n    while True: pass");
    dir.write(
        "long.js",
        format!("function onTurnStart() {{\n for (;;); }} '{}'.length", "x".repeat(900_000)),
    );
    for (bot, place) in [("js", "(bot.js:2)"), ("py", "(bot.py:2)"), ("long.js", "(long.js:2)")] {
        let (kind, _, message) = fault(&dir, bot);
        assert!(kind == "fuel" && message.ends_with(place), "{message}");
    }
}

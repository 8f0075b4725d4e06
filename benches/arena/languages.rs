//! What each language costs. Fuel is exact, so nothing here is timed.

use sutda_rules::quantity::{count, size};

use crate::common::{Workdir, log_of};

/// A Sutda bot whose `on-round-start` is there and does nothing.
const IDLE: [(&str, &str); 8] = [
    ("js", "function onRoundStart(d) {} function onTurnStart(d) { return sutda.call(d); }"),
    (
        "ts",
        "function onRoundStart(d: RoundStart) {} function onTurnStart(d: TurnStart) { return sutda.call(d); }",
    ),
    (
        "rs",
        "use sutda_sdk::sutda::*; #[derive(Default)] struct B; impl Bot for B { fn on_turn_start(&mut self, d: &TurnStart) -> Turn { d.call() } } export!(B);",
    ),
    (
        "c",
        "#include \"sutda.h\"\nsutda_turn on_turn_start(const sutda_turn_start *d) { return sutda_call(d); }",
    ),
    (
        "cpp",
        "#include \"sutda.hpp\"\nstruct B : sutda::Bot { sutda::Turn on_turn_start(const sutda::TurnStart &d) override { return d.call(); } }; SUTDA_BOT(B)",
    ),
    ("py", "def on_round_start(d): pass\ndef on_turn_start(d): return d.call()"),
    (
        "java",
        "import sutdahost.sutda.*; class B implements SutdaBot { public Turn onTurnStart(TurnStart d) { return d.call(); } }",
    ),
    (
        "go",
        "package main\nimport \"sutdahost/sutda\"\ntype B struct{ sutda.Base }\nfunc (B) OnTurnStart(d sutda.TurnStart) sutda.Turn { return d.Call() }\nfunc main() { sutda.Play(B{}) }",
    ),
];

pub fn costs() {
    let dir = Workdir::new();
    println!(
        "| Language | File size | Fuel for start-up | Memory | Fuel for each round, besides moves | Fuel for one try | Tries, scoring by itself | Tries, asking `score` |"
    );
    for (language, idle) in IDLE {
        dir.write(&format!("idle.{language}"), idle)
            .copy(&format!("bots/combo/reference/search.{language}"));
        if !["idle", "search"]
            .iter()
            .all(|bot| dir.build(&format!("{bot}.{language}"), &format!("{bot}.wasm")))
        {
            continue;
        }
        let peak = |rounds: u32, limit: &str| {
            let findings = dir.json(&format!(
                "check idle.wasm --games 1 --seed 1 --set money=1M --set rounds={rounds}"
            ));
            findings["peak"][limit].as_u64().unwrap()
        };
        let tries = |table: &str| {
            let record =
                dir.json(&format!("play search.wasm --game combo --seed 1 --set table={table}"));
            log_of(&record, 0).last().unwrap().split(' ').next().unwrap().parse::<u64>().unwrap()
        };
        let cells = [
            size(dir.path("idle.wasm").metadata().unwrap().len()),
            count(peak(100, "startup")),
            size(peak(100, "memory")),
            count((peak(200, "bank") - peak(100, "bank")) / 100),
            count(95_000_000 / tries("classic")),
            count(tries("classic")),
            count(tries("hidden")),
        ];
        println!("| {language} | {} |", cells.join(" | "));
    }
}

//! An engine's name means one thing for good: the same bot spends exactly the same fuel on it.
//!
//! If a pin fails, something changed under a revision that users' games name. Undo that, or make the
//! change a new revision and add its lines. docs/changing-the-engine.md has the steps.
//! Never edit a line.

use std::fs;

use sutda_rules::{Catalogue, Conditions, Purpose, Seed, Terms};
use sutda_sandbox::{EngineParts, GameRequest, Options, Prices, Sandbox, engine_of, game_thread};

use crate::common::{binary, kept_between_runs, repo, wasm};

/// A probe, the engine that it played on, and the fuel of its start-up and of its hooks. A probe that
/// starts with [`DEAR`] plays under `equal-work`.
const PINS: &str = "
priced.wasm rules-1+prices-1 222 91603244
combo.wasm rules-1+prices-1 715 995917627
gambler.js rules-1+prices-1+javascript-1 33983 599650
typed.ts rules-1+prices-1+javascript-1+typescript-1 77205 100201255
gambler.js rules-1+prices-1+javascript-2 33924 613370
typed.ts rules-1+prices-1+javascript-2+typescript-1 77452 15843
priced.wasm rules-1+prices-2 222 91551123
equal-work/priced.wasm rules-1+prices-2 11766 140240505
combo.wasm rules-1+prices-2 715 995917627
gambler.js rules-1+prices-2+javascript-3 35206 648374
typed.ts rules-1+prices-2+javascript-3+typescript-2 79873 100200210
priced.py rules-1+prices-2+python-1 327627 2734009
gambler.js rules-1+prices-2+javascript-4 35715 747277
typed.ts rules-1+prices-2+javascript-4+typescript-2 80894 1140556
priced.py rules-1+prices-2+python-2 332307 2740193
gambler.js rules-1+prices-2+javascript-5 35637 753804
typed.ts rules-1+prices-2+javascript-5+typescript-2 80784 1145241
priced.py rules-1+prices-2+python-3 330430 2734447
";

const DEAR: &str = "equal-work/";
const PROBES: [&str; 6] =
    ["priced.wasm", "equal-work/priced.wasm", "combo.wasm", "gambler.js", "typed.ts", "priced.py"];

/// The probe's line, on the named engine or the latest.
fn measure(parts: EngineParts, probe: &'static str, engine: Option<&'static str>) -> String {
    let play = move || {
        let (game, bytes) = match probe.trim_start_matches(DEAR) {
            "priced.wasm" => ("sutda", wasm::bot(include_str!("../bots/priced.wat"))),
            "combo.wasm" => ("combo", fs::read(repo("tests/formats/1/combo.wasm")).unwrap()),
            "priced.py" => ("sutda", include_bytes!("../bots/priced.py").to_vec()),
            script => ("sutda", fs::read(repo(&format!("tests/formats/1-fuel/{script}"))).unwrap()),
        };
        let game = Catalogue::built_in().named(game).unwrap();
        let latest = parts.default_conditions(game, Purpose::Practice);
        let engine = engine.map(|name| serde_json::from_value(name.into()).unwrap());
        let terms = if probe.starts_with(DEAR) { Terms::EqualWork } else { Terms::EqualFuel };
        let conditions =
            &Conditions { engine: engine.unwrap_or(latest.engine.clone()), terms, ..latest };
        let cache = Some(kept_between_runs("cache"));
        let sandbox = Sandbox::new(Options { parts, cache, ..Options::new(binary()) });
        let bot = sandbox.admit(conditions, probe, &bytes).unwrap();
        let request = GameRequest {
            conditions,
            seed: &Seed::new("7"),
            seats: &[("", &bot); 2],
            cancel: None,
        };
        let usage = sandbox.outcome(&request).unwrap().usage[0];
        format!("{probe} {} {} {}", engine_of([&bot]), usage.startup, usage.fuel)
    };
    game_thread().spawn(play).unwrap().join().unwrap()
}

#[test]
fn every_released_engine_still_costs_what_it_did() {
    for pin in PINS.trim().lines() {
        let words: Vec<_> = pin.split(' ').collect();
        assert_eq!(measure(EngineParts::released(), words[0], Some(words[1])), pin);
    }
}

#[test]
fn the_latest_engine_is_pinned() {
    let lines = PROBES.map(|probe| measure(EngineParts::released(), probe, None));
    assert!(lines.iter().all(|line| PINS.lines().any(|pin| pin == line)), "{lines:#?}");
}

#[test]
fn a_change_to_any_price_up_or_down_breaks_a_pin() {
    let latest = *Prices::RELEASED.last().unwrap();
    let Prices {
        revision: _,
        query,
        call,
        byte,
        score,
        slow_instruction,
        compiled_multiple,
        draws_clocks: _,
    } = latest;
    for step in [-1, 1] {
        let moved = |price: u64| price.wrapping_add_signed(step);
        let slow_instruction = slow_instruction.wrapping_add_signed(step as i8);
        for (probe, prices) in [
            ("priced.wasm", Prices { query: moved(query), ..latest }),
            ("priced.wasm", Prices { call: moved(call), ..latest }),
            ("priced.wasm", Prices { byte: moved(byte), ..latest }),
            ("priced.wasm", Prices { slow_instruction, ..latest }),
            (PROBES[1], Prices { compiled_multiple: moved(compiled_multiple), ..latest }),
            ("combo.wasm", Prices { score: moved(score), ..latest }),
        ] {
            let line = measure(
                EngineParts { prices: vec![prices], ..EngineParts::released() },
                probe,
                None,
            );
            assert!(!PINS.lines().any(|pin| pin == line), "{prices:?} goes unnoticed");
        }
    }
}

/// A script can come to depend on any instruction of its runtime, so the bytes themselves are pinned.
#[test]
fn no_runtime_changes_under_its_revision() {
    let runtimes = EngineParts::released().runtimes;
    let hashed = runtimes.iter().map(|runtime| {
        format!(
            "{}-{} {}",
            runtime.language,
            runtime.revision,
            &sutda_sandbox::sha256(runtime.module)[..16]
        )
    });
    assert_eq!(
        hashed.collect::<Vec<_>>(),
        [
            "javascript-1 1eb5070975c80976",
            "javascript-2 3ad954b265b52369",
            "javascript-3 2f9ad4e98b40c640",
            "javascript-4 99e1996470bf5f35",
            "javascript-5 3e39007b4d80c969",
            "python-1 ecf0eaeced43fe98",
            "python-2 6727352f90baa650",
            "python-3 e679a2d908b1eac8"
        ]
    );
}

//! Equal inputs give equal bytes, and a bot learns nothing that it should not.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::common::{Ran, Workdir, log_of, wasm};

const RESTLESS: &str = "function onTurnStart(data) {
    let spins = 0;
    for (const end = performance.now() + Math.random() / 10; performance.now() < end; ) spins++;
    print(Date.now(), spins, Math.random());
    return spins % 3 ? sutda.call(data) : sutda.raise(data, spins % 7);
}";

#[test]
fn chance_and_the_clock_repeat_whatever_the_jobs_the_cache_or_the_load() {
    let dir = Workdir::new();
    dir.write("bot.js", RESTLESS);
    let run = |name: &str, jobs: usize| {
        let line =
            format!("match bot.js bot.js --games 12 --seed 7 --jobs {jobs} --out {name} --json");
        let lines = [
            line,
            format!("replay {name} --number 5 --json"),
            "play bot.js --seed 7 --json".into(),
        ];
        let outputs = lines.map(|line| {
            Ran::of(dir.command(line.split(' ')).env("SUTDA_HOST_CACHE", "cache")).ok().to_owned()
        });
        (outputs, dir.read(&format!("{name}/games.jsonl")))
    };
    let cold = run("cold", 1);
    assert!(cold == run("warm", 2));

    let is_done = AtomicBool::new(false);
    let loaded = std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                while !is_done.load(Ordering::Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let loaded = scope.spawn(|| run("loaded", 4)).join();
        is_done.store(true, Ordering::Relaxed);
        loaded.unwrap()
    });
    assert!(cold == loaded);
}

#[test]
fn each_seat_and_game_has_its_own_random_numbers() {
    let dir = Workdir::new();
    dir.write("bot.js", format!("print(Math.random()); {RESTLESS}"))
        .run("match bot.js bot.js --games 4 --out run")
        .ok();
    let records = (1..=4).map(|number| dir.json(&format!("replay run --number {number}")));
    let draws: std::collections::HashSet<_> =
        records.flat_map(|record| [0, 1].map(|seat| log_of(&record, seat)[0].clone())).collect();
    assert_eq!(draws.len(), 8);
}

#[test]
fn a_seed_from_any_clock_differs_between_games_and_repeats_with_the_game() {
    let bots = [
        (
            "bot.js",
            "print(Date.now()); print(new Date()); function onTurnStart() { return sutda.die(); }",
        ),
        (
            "bot.py",
            "import time\nprint(int(time.time()))\nprint(int(time.monotonic()))\ndef on_turn_start(d): return d.call()",
        ),
        (
            "bot.cpp",
            r#"#include <bits/stdc++.h>
            #include "sutda.hpp"
            struct B : sutda::Bot {
                B() { srand(time(NULL)); std::cout << rand() << '\n' << std::mt19937(std::chrono::steady_clock::now().time_since_epoch().count())() << std::endl; }
                sutda::Turn on_turn_start(const sutda::TurnStart &d) override { return d.call(); }
            }; SUTDA_BOT(B)"#,
        ),
    ];
    let dir = Workdir::new();
    for (file, source) in bots {
        dir.write(file, source);
        let bot = if file == "bot.cpp" { "bot.wasm" } else { file };
        if bot == file || dir.build(file, bot) {
            let [log, again, other] =
                [1, 1, 2].map(|seed| log_of(&dir.json(&format!("play {bot} --seed {seed}")), 0));
            assert!(
                log == again && log[0] != other[0] && log[1] != other[1],
                "{file}: {log:?} {other:?}"
            );
        }
    }
}

/// If the bot could learn anything of the opponent's hidden card, its log would differ between two
/// deals that differ only in that card.
#[test]
fn a_bot_that_logs_all_that_it_can_reach_shows_no_seed_and_no_hidden_card() {
    let dir = Workdir::new();
    dir.write("spy.js", r#"
        // Where the clocks start is the seat's own chance, as Math.random is. How they run is not.
        const began = performance.now(), date = Date.now();
        function dump(root) {
          const seen = new Set(), found = [];
          for (const queue = [root]; queue.length; ) {
            const value = queue.pop();
            if (Object(value) !== value) found.push(String(value));
            else if (!seen.has(value)) {
              seen.add(value);
              for (const property of Object.values(Object.getOwnPropertyDescriptors(value))) queue.push(property.value);
            }
          }
          const calendar = Date.now() - date, passed = performance.now() - began;
          print(found.join(), new Error().stack, Math.round(passed * 1e6), Math.abs(calendar - passed) < 2, fuelLeft());
        }
        function onGameStart() { dump([globalThis, arguments]); }
        function onRoundStart() { dump(arguments); }
        function onTurnStart() { dump(arguments); return sutda.die(); }
        function onRoundEnd() { dump(arguments); }
        function onGameEnd() { dump([globalThis, arguments]); }"#);
    let settings = sutda_rules::Settings::parse(
        sutda_rules::Catalogue::built_in().default_game(),
        sutda_rules::Purpose::Practice,
        ["rounds=1"],
    )
    .unwrap();
    let mut by_visible_cards = std::collections::HashMap::new();
    let twins = (0..).map(|number| format!("secret-seed-{number}")).find_map(|seed| {
        let cards = first_deal(&settings, &seed);
        let (other, hidden) = by_visible_cards
            .insert((cards[0], cards[1].open()), (seed.clone(), cards[1].hidden()))?;
        (hidden != cards[1].hidden()).then_some([seed, other])
    });
    let [one, other] =
        twins.unwrap().map(|seed| dir.json(&format!("play spy.js --set rounds=1 --seed {seed}")));
    assert_ne!(one["rounds"][0]["cards"], other["rounds"][0]["cards"]);
    assert_eq!((log_of(&one, 0), log_of(&one, 0).len()), (log_of(&other, 0), 5));
    assert!(!log_of(&one, 0).concat().contains("secret-seed"));
}

fn first_deal(settings: &sutda_rules::Settings, seed: &str) -> [sutda_cards::Hand; 2] {
    use sutda_rules::sutda::{Player, Sutda, Turn, TurnStart};
    use sutda_rules::{Referee, Seat, Seed, Stop};

    struct Quitter;
    impl Seat for Quitter {}
    impl Player for Quitter {
        fn on_turn_start(&mut self, _: TurnStart) -> Result<Turn, Stop> {
            Ok(Turn::DIE)
        }
    }
    Sutda::play(settings, &Seed::new(seed), &mut [&mut Quitter, &mut Quitter]).unwrap().rounds[0]
        .cards
}

#[test]
fn bots_that_collect_and_throw_repeat_to_the_unit_of_fuel() {
    let dir = Workdir::new();
    for fragment in [
        include_str!("../bots/wasm/makes-garbage.wat"),
        include_str!("../bots/wasm/hoards-objects.wat"),
        include_str!("../bots/wasm/catches-in-the-legacy-way.wat"),
    ] {
        let record = dir.write("bot.wasm", wasm::bot(fragment)).json("play bot.wasm --seed 7");
        dir.write("game.json", record.to_string()).run("replay game.json --verify bot.wasm").ok();
    }
}

//! The product against a bare loop, bots over pipes, itself on one thread, and Node's start.

use std::process::Command;

use sutda_rules::{Catalogue, Purpose};
use sutda_sandbox::{Options, Sandbox, built_in};

use crate::common::{Ran, Workdir, binary, kept_between_runs, repo};
use crate::{bare, compare, pipes, seconds};

pub const PAIRS: usize = 15;
/// With this much money every game lasts its 200 rounds.
pub const FULL_LENGTH: &str = "--set money=10000";

pub fn against_others() {
    let dir = Workdir::new();
    dir.copy("benches/arena/caller.js").run("play caller.js level1").ok();
    let product = |bot: &str, games: u32, jobs: u32| {
        let line = format!("match {bot} {bot} --games {games} --jobs {jobs} {FULL_LENGTH}");
        f64::from(games) / seconds(|| dir.run(&line).ok().len())
    };
    let rate = "games a second";
    let bare =
        bare::Loop::new(built_in(Catalogue::built_in().default_game(), "level1").unwrap().bytes);
    compare(
        "Rust bots against the bare loop",
        rate,
        PAIRS,
        || product("level1", 4000, 1),
        || 4000.0 / seconds(|| (0..4000).for_each(|_| bare.game())),
    );

    let native = dir.path("native-bot");
    Ran::of(
        Command::new("rustc")
            .args(["-O", "--edition=2024", &repo("benches/arena/native_bot.rs"), "-o"])
            .arg(&native),
    )
    .ok();
    compare(
        "Rust bots against native bots over pipes",
        rate,
        PAIRS,
        || product("level1", 4000, 1),
        || pipes::rate(90, &|| Command::new(&native)),
    );
    let node = || {
        let mut node = Command::new("node");
        node.args(["node_bot.js", "caller.js"].map(|file| repo(&format!("benches/arena/{file}"))));
        node
    };
    compare(
        "JavaScript bots against Node over pipes",
        rate,
        PAIRS,
        || product("caller.js", 600, 1),
        || pipes::rate(6, &node),
    );

    let sandbox =
        Sandbox::new(Options { cache: Some(kept_between_runs("cache")), ..Options::new(binary()) });
    let game = Catalogue::built_in().default_game();
    let conditions = sandbox.parts().default_conditions(game, Purpose::Practice);
    let script = sandbox.admit(&conditions, "caller.js", dir.read("caller.js").as_bytes()).unwrap();
    let compiled = sandbox.admit_built_in(&conditions, built_in(game, "level1").unwrap()).unwrap();
    let start_up = |bot| sandbox.start_up(bot, &conditions).unwrap();
    let micros = |bot| seconds(|| (0..10_000).for_each(|_| start_up(bot))) * 100.0;
    compare(
        "A new JavaScript instance against a Rust one",
        "microseconds",
        PAIRS,
        || micros(&script),
        || micros(&compiled),
    );

    compare(
        "Two threads against one, Rust",
        rate,
        PAIRS,
        || product("level1", 8000, 2),
        || product("level1", 4000, 1),
    );
    compare(
        "Two threads against one, JavaScript",
        rate,
        PAIRS,
        || product("caller.js", 1200, 2),
        || product("caller.js", 600, 1),
    );

    let millis = |command: &mut Command| seconds(|| Ran::of(command).code) * 1000.0;
    compare(
        "Warm play against node -e 0",
        "ms",
        41,
        || millis(&mut dir.command(["play", "caller.js", "level1"])),
        || millis(Command::new("node").args(["-e", "0"])),
    );
}

/// The width of the win rate's interval, over what as many independent games would give.
pub fn duplicate_deals() {
    let dir = Workdir::new();
    dir.copy("bots/sutda/odds.js")
        .copy("bots/sutda/reference/reference.js")
        .copy("bots/sutda/bully.js");
    for bots in [
        "level3 level2",
        "odds.js reference.js",
        "odds.js solver",
        "bully.js level2",
        "solver level1",
        "odds.js level2",
    ] {
        let player = &dir
            .json(&format!("match {bots} --games 4000 --seed 1 --set rules=table-stakes"))["players"]
            [0];
        let [rate, low, high] =
            [&player["win_rate"], &player["win_rate_ci"][0], &player["win_rate_ci"][1]]
                .map(|value| value.as_f64().unwrap());
        let independent = 2.0 * 1.96 * (rate * (1.0 - rate) / 4000.0).sqrt();
        println!(
            "{bots}: win rate {rate:.2}, width {:.2} of independent games'",
            (high - low) / independent
        );
    }
}

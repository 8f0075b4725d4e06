//! What keeping a game's moves costs, in bytes and in time.

use crate::common::Workdir;
use crate::common::arena::Server;
use crate::speed::FULL_LENGTH;
use crate::{compare, seconds};

const GAMES: u64 = 1000;
const SIXTEEN: &str = "const1 const2 strat23 random11 nihilist shark5 shark6 const1 const2 strat23 \
                       random11 nihilist shark5 shark6 const1 const2";

pub fn bytes_for_each_game() {
    println!("| Game | Moves | Line in an `--out` folder |");
    let full_length = format!("match level2 level3 {FULL_LENGTH}");
    let sixteen = format!("tournament {SIXTEEN} --game numfield");
    for (what, command) in [
        ("Sutda, default settings", "match level2 level3"),
        ("Sutda, all 200 rounds", &full_length),
        ("Numfield, 2 seats", "match shark5 shark6 --game numfield"),
        ("Numfield, 16 seats", &sixteen),
        ("Combo, 2 seats", "match montecarlo annealing --game combo --fuel 2M"),
    ] {
        let dir = Workdir::new();
        dir.run(&format!("{command} --games {GAMES} --seed 7 --out run")).ok();
        let journal = dir.read("run/games.jsonl");
        let moves = journal.lines().map(|line| {
            let result: sutda_rules::GameResult = serde_json::from_str(line).unwrap();
            result.moves.unwrap().as_bytes().len()
        });
        let games = journal.lines().count();
        println!("| {what} | {} | {} |", moves.sum::<usize>() / games, journal.len() / games);
    }
    println!("An SQLite arena grows by {} bytes for each Sutda game", arena_bytes_for_each_game());

    let dir = Workdir::new();
    let rate = |out: &str| {
        let _ = std::fs::remove_dir_all(dir.path("run"));
        let line = format!("match level1 level1 --games 4000 --jobs 1 {FULL_LENGTH} {out}");
        4000.0 / seconds(|| dir.run(&line).ok().len())
    };
    compare("With --out against without", "games a second", 15, || rate("--out run"), || rate(""));
}

fn arena_bytes_for_each_game() -> u64 {
    let dir = Workdir::new();
    let size = |backup: &str| {
        dir.run(&format!("admin backup {backup}")).ok();
        dir.path(backup).metadata().unwrap().len()
    };
    let idle = Server::start(&dir, "--jobs 0");
    let token = idle.register("alice");
    idle.submit(&token, "two.wasm", include_bytes!("../../bots/sutda/built-in/level2.wasm"));
    idle.submit(&token, "three.wasm", include_bytes!("../../bots/sutda/built-in/level3.wasm"));
    drop(idle);
    let before = size("before.db");
    let board = Server::start(&dir, &format!("--ladder-games {}", 10 * GAMES)).settled("sutda");
    (size("after.db") - before) / board["players"][0]["games"].as_u64().unwrap()
}

//! How well a large ladder feeds its game threads, and how soon a newcomer plays. Linux only.

use std::thread;
use std::time::Duration;

use crate::common::arena::Server;
use crate::common::{Workdir, wait_until, wasm};
use crate::seconds;

const SCRIPT: &str = include_str!("caller.js");
const BOTS: usize = 300;
const THREADS: usize = 2;

pub fn busy_threads() {
    let level1 = include_bytes!("../../bots/sutda/built-in/level1.wasm");
    for (kind, file, code) in [("scripts", "js", SCRIPT.as_bytes()), ("Rust bots", "wasm", level1)]
    {
        let dir = Workdir::new();
        let idle = Server::start(&dir, "--jobs 0");
        for account in 0..BOTS / 10 {
            let token = idle.register(&format!("author{account}"));
            (0..10).for_each(|bot| _ = idle.submit(&token, &format!("bot{bot}.{file}"), code));
        }
        drop(idle);

        let arena = Server::start(&dir, &format!("--jobs {THREADS}"));
        let is_over = || {
            thread::sleep(Duration::from_millis(500));
            (arena.get("/api/leaderboard")["settled"] == true).then_some(())
        };
        let wall = seconds(|| wait_until("the ladder is settled", is_over));
        let busy = 100.0 * arena.process.game_time() / (wall * THREADS as f64);
        println!(
            "{BOTS} {kind} settle in {wall:.0} s, with {THREADS} game threads {busy:.0}% busy"
        );
    }
    newcomer_behind_a_slow_bot();
}

fn newcomer_behind_a_slow_bot() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, &format!("--jobs {THREADS}"));
    let token = arena.register("alice");
    for file in ["a.js", "b.js"] {
        arena.submit(&token, file, SCRIPT);
    }
    arena.submit(&token, "slow.wasm", wasm::thinker(99_000_000));
    thread::sleep(Duration::from_secs(15));
    let id = arena.submit(&arena.register("bob"), "new.js", SCRIPT);
    let has_played =
        || (arena.get(&format!("/api/bots/{id}"))["games"][0].is_object()).then_some(());
    let wait = seconds(|| wait_until("the newcomer has played", has_played));
    println!(
        "Behind a bot that burns all its fuel, a newcomer's first game is stored after {wait:.1} s"
    );
}

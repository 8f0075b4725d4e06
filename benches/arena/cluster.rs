//! The arena: workers against a local tournament, and the queue's capacity.

use std::thread;
use std::time::Duration;

use crate::common::arena::{Server, logged};
use crate::common::postgres::Postgres;
use crate::common::{Workdir, wait_until};
use crate::speed::FULL_LENGTH;
use crate::{compare, seconds};

const BOT: &str = include_str!("caller.js");
const NAMES: [&str; 4] = ["a.js", "b.js", "c.js", "d.js"];
const GAMES_FOR_EACH_PAIR: u32 = 1500;
const ALL_GAMES: f64 = 6.0 * GAMES_FOR_EACH_PAIR as f64;

fn entered(flags: &str) -> (Server, Postgres, Workdir) {
    let (postgres, dir) = (Postgres::start().expect("PostgreSQL is installed"), Workdir::new());
    let arena = Server::start(
        &dir,
        &format!("--database {} --jobs 0 --ladder-games 2 {flags}", postgres.url()),
    );
    let token = arena.register("alice");
    NAMES.iter().for_each(|name| _ = arena.submit(&token, name, BOT));
    (arena, postgres, dir)
}

pub fn workers() {
    let distributed = || {
        let (arena, postgres, dir) = entered(FULL_LENGTH);
        let _workers = [(); 2]
            .map(|()| logged(&dir, &format!("worker --database {} --jobs 1", postgres.url())));
        arena.settled("sutda");
        // A final is a round robin, as the local tournament is.
        dir.run(&format!(
            "admin deadline now --games {GAMES_FOR_EACH_PAIR} --database {}",
            postgres.url()
        ))
        .ok();
        let is_over = || {
            thread::sleep(Duration::from_millis(200));
            (arena.get("/api/leaderboard")["settled"] == true).then_some(())
        };
        ALL_GAMES / seconds(|| wait_until("the final is over", is_over))
    };
    let dir = Workdir::new();
    NAMES.iter().for_each(|name| _ = dir.write(name, BOT));
    let line = format!("tournament . --games {GAMES_FOR_EACH_PAIR} --jobs 2 {FULL_LENGTH}");
    compare(
        "Two one-thread workers against a local tournament",
        "games a second",
        3,
        distributed,
        || ALL_GAMES / seconds(|| dir.run(&line).ok().len()),
    );

    for (jobs, batches) in [(1, 400), (16, 3000)] {
        let (_arena, postgres, dir) = entered("--set rounds=1");
        wait_until("there is a batch to copy", || (postgres.count("members") > 0).then_some(()));
        postgres.sql(&format!(
            "INSERT INTO batches SELECT -n, 'bench', conditions, seed, 2, 0, 'waiting', 0
                FROM generate_series(1, {batches}) n, (SELECT * FROM batches LIMIT 1) b;
            INSERT INTO members SELECT -n, place_bit, version_id FROM generate_series(1, {batches}) n, members
                WHERE batch_id = (SELECT MAX(batch_id) FROM members);
            UPDATE revision SET value = value + 1"
        ));
        wait_until("all are queued", || {
            (postgres.count("sutda_queue.jobs") >= batches).then_some(())
        });
        let _workers = [(); 2]
            .map(|()| logged(&dir, &format!("worker --database {} --jobs {jobs}", postgres.url())));
        let is_empty = || {
            thread::sleep(Duration::from_millis(400));
            (postgres.count("batches WHERE state = 'waiting'") == 0).then_some(())
        };
        let rate = batches as f64 / seconds(|| wait_until("the queue is empty", is_empty));
        println!(
            "Two workers with --jobs {jobs} carry {rate:.0} batches a second (two one-round games each)"
        );
    }
}

//! The arena: workers against a local tournament, the queue's capacity, and pages under load.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use crate::common::arena::{Server, logged};
use crate::common::postgres::Postgres;
use crate::common::{Workdir, wait_until};
use crate::speed::FULL_LENGTH;
use crate::{compare, quantile, seconds};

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

pub fn practice_under_load() {
    let burner = "function onTurnStart(d) { while (fuelLeft() > 500000) for (let i = 0; i < 300; i++); return sutda.call(d); }";
    let dir = Workdir::new();
    let arena = Server::start(&dir, "--ladder-games 1M");
    let token = arena.register("alice");
    for (file, code) in [("burner.js", burner), ("a.js", BOT), ("b.js", BOT)] {
        arena.submit(&token, file, code);
    }
    let is_over = AtomicBool::new(false);
    let keep_asking = |route: &str, body: &str, pause: Duration| {
        let mut answers = Vec::new();
        while !is_over.load(Ordering::Relaxed) {
            let mut status = 0;
            answers
                .push((seconds(|| status = arena.send(route, &[], body).status) * 1000.0, status));
            thread::sleep(pause);
        }
        answers
    };
    let crowds = [
        ("50 users, a game each second", 50, "POST /api/practice/game", BOT, 1000),
        ("one who burns all fuel, without a pause", 1, "POST /api/practice/game", burner, 0),
        ("the page", 1, "GET /", "", 100),
        ("the leaderboard", 1, "GET /api/leaderboard", "", 100),
    ];
    thread::scope(|scope| {
        let threads = crowds.map(|(what, users, route, body, pause)| {
            (
                what,
                Vec::from_iter((0..users).map(|_| {
                    scope.spawn(move || keep_asking(route, body, Duration::from_millis(pause)))
                })),
            )
        });
        for _ in 0..3 {
            thread::sleep(Duration::from_secs(20));
            let [now, peak] =
                ["VmRSS", "VmHWM"].map(|field| arena.process.memory(field).unwrap_or(0) / 1024);
            println!("the server holds {now} MiB, and has held {peak} MiB");
        }
        is_over.store(true, Ordering::Relaxed);
        for (what, users) in threads {
            let answers: Vec<_> = users.into_iter().flat_map(|user| user.join().unwrap()).collect();
            let [median, slow] = [0.5, 0.99]
                .map(|share| quantile(answers.iter().map(|(millis, _)| *millis).collect(), share));
            let refused = answers.iter().filter(|(_, status)| *status != 200).count();
            println!(
                "{what}: {} requests, {refused} refused, median {median:.0} ms, 99th percentile {slow:.0} ms",
                answers.len()
            );
        }
    });
}

//! Many machines, as processes that share only a real PostgreSQL.

use std::io::Write;

use rustix::process::Signal;
use sutda_rules::{Catalogue, Purpose, Seed};
use sutda_sandbox::{GameRequest, Options, Sandbox};

use crate::arena::{ODDS, assert_adds_up, export};
use crate::common::arena::{Server, log_to, logged};
use crate::common::postgres::{PASSWORD, Postgres};
use crate::common::{
    CALLER, Ran, Workdir, assert_has, binary, column, kept_between_runs, wait_until,
};

const THINKER: &str = "function onTurnStart(d) { for (const end = performance.now() + 3; performance.now() < end; ); return sutda.raise(d, Math.random() * 5); }";
const BEGUN: &str = "batches WHERE state = 'waiting' AND attempts > 0";
/// A slow bot's first batch is stopped once, and its attempts are then counted afresh.
const DEFERRED: &str = "batches WHERE state = 'waiting' AND millis > 0";

struct Cluster {
    arena: Server,
    postgres: Postgres,
    dir: Workdir,
    database: String,
}

impl Cluster {
    fn start(flags: &str, bots: &[(&str, &str)]) -> Option<Cluster> {
        let (postgres, dir) = (Postgres::start()?, Workdir::new());
        let database = format!("--database {}", postgres.url());
        let arena = Server::start(&dir, &format!("{database} --jobs 0 --log-level debug {flags}"));
        let token = arena.register("alice");
        bots.iter().for_each(|(file, code)| _ = arena.submit(&token, file, code));
        wait_until("batches are queued", || (postgres.count("sutda_queue.jobs") > 0).then_some(()));
        Some(Cluster { arena, postgres, dir, database })
    }

    fn worker(&self) -> crate::common::Running {
        logged(&self.dir, &format!("worker {} --jobs 1 --log-level debug", self.database))
    }

    /// Keeps everyone out of a table until the stdin of the result is closed.
    fn lock(&self, table: &str) -> crate::common::Running {
        let mut session = self.postgres.session();
        writeln!(session.0.stdin.as_mut().unwrap(), "BEGIN; LOCK TABLE {table};").unwrap();
        self.until(&format!("pg_locks WHERE relation = '{table}'::regclass AND mode = 'AccessExclusiveLock' AND granted"), 1);
        session
    }

    fn until(&self, rows: &str, least: u64) {
        wait_until(rows, || (self.postgres.count(rows) >= least).then_some(()));
    }
}

#[test]
fn a_killed_worker_and_a_database_restart_lose_no_game_and_count_none_twice() {
    let bots = [("thinker.js", THINKER), ("odds.js", ODDS), ("caller.js", CALLER)];
    let Some(cluster) = Cluster::start("--ladder-games 200", &bots) else { return };
    let Cluster { arena, postgres, dir, database } = &cluster;
    assert_eq!(postgres.count("games"), 0, "with --jobs 0 the server plays nothing");

    let victim = cluster.worker();
    cluster.until("games", 20);
    let held = wait_until("the victim is stopped in mid-batch", || {
        victim.freeze();
        std::thread::sleep(std::time::Duration::from_millis(100));
        let held = postgres.sql(&format!("SELECT MAX(id) FROM {BEGUN}"));
        held.is_empty().then(|| victim.signal(Signal::CONT)).is_none().then_some(held)
    });
    let mut survivor = cluster.worker();
    drop(victim);
    cluster.until(&format!("{BEGUN} AND id > {held}"), 1);
    postgres.control("stop");
    wait_until("the worker notices", || dir.read("log").contains("WARN").then_some(()));
    postgres.control("start");

    let board = arena.settled("sutda");
    assert!(survivor.0.try_wait().unwrap().is_none() && !dir.read("log").contains(PASSWORD));
    assert_eq!(
        postgres.sql(&format!("SELECT state, attempts FROM batches WHERE id = {held}")),
        "done|2"
    );
    assert_eq!(
        (
            postgres.count("batches WHERE state <> 'done'"),
            postgres.sql("SELECT SUM(size) FROM batches")
        ),
        (0, postgres.count("games").to_string())
    );
    assert!(column(&board["players"], "games").iter().all(|games| games.as_u64().unwrap() >= 200));
    let export = export(dir, database);
    assert_adds_up(&export, &board);

    let play_locally = move || {
        let sandbox = Sandbox::new(Options {
            cache: Some(kept_between_runs("cache")),
            ..Options::new(binary())
        });
        let game = Catalogue::built_in().default_game();
        let conditions = &sandbox.parts().default_conditions(game, Purpose::Contest);
        let bots = bots.map(|(file, code)| {
            (
                format!("alice/{}", file.trim_end_matches(".js")),
                sandbox.admit(conditions, file, code.as_bytes()).unwrap(),
            )
        });
        for game in export["games"].as_array().unwrap() {
            let seat = |name: serde_json::Value| {
                ("", &bots.iter().find(|(known, _)| name == *known).unwrap().1)
            };
            let (seats, seed): (Vec<_>, _) = (
                column(&game["players"], "name").into_iter().map(seat).collect(),
                Seed::new(game["seed"].as_str().unwrap()),
            );
            let outcome = sandbox
                .outcome(&GameRequest { conditions, seed: &seed, seats: &seats, cancel: None })
                .unwrap();
            assert_eq!(game["scores"], serde_json::json!(outcome.result.scores));
        }
    };
    sutda_sandbox::game_thread().spawn(play_locally).unwrap().join().unwrap();
}

#[test]
fn sigterm_ends_the_batch_and_a_batch_that_keeps_killing_workers_is_never_given_up() {
    let endless = "function onTurnStart() { for (;;); }";
    let Some(cluster) =
        Cluster::start("--ladder-games 2 --fuel 1000B", &[("a.js", endless), ("b.js", endless)])
    else {
        return;
    };
    let mut worker = cluster.worker();
    cluster.until(BEGUN, 1);
    worker.signal(Signal::TERM);
    assert_eq!((worker.0.wait().unwrap().code(), cluster.postgres.count(BEGUN)), (Some(0), 0));

    cluster.until("batches WHERE state = 'waiting'", 1);
    for attempt in 1..=4 {
        let _worker = cluster.worker();
        cluster.until(&format!("{DEFERRED} AND attempts = {attempt}"), 1);
    }
    assert_eq!(cluster.arena.get("/api/leaderboard")["settled"], false);
}

#[test]
fn a_broken_worker_stops_itself_and_a_sound_one_plays_all_of_the_final() {
    let bots = [("a.js", CALLER), ("b.js", CALLER), ("c.js", ODDS)];
    let Some(cluster) = Cluster::start("", &bots) else { return };
    let Cluster { arena, dir, database, .. } = &cluster;
    let status = || dir.run(&format!("admin status {database}")).ok().to_owned();
    dir.run(&format!("admin deadline now --games 4 {database}")).ok();

    // Its program is deleted before it has needed to compile anything.
    let mut lock = cluster.lock("files");
    Ran::of(dir.program("cp").arg(binary()).arg("doomed")).ok();
    let mut doomed = dir.program(dir.path("doomed"));
    let mut broken = log_to(
        dir,
        doomed.args(format!("worker {database}").split(' ')).env("SUTDA_HOST_CACHE", ""),
    );
    cluster.until("workers", 1);
    std::fs::remove_file(dir.path("doomed")).unwrap();
    drop(lock.0.stdin.take());
    assert_eq!(broken.0.wait().unwrap().code(), Some(1));
    assert_has(
        &status(),
        &["batches failing", "stopped at", "failed 4 times in a row: cannot run"],
    );
    assert_eq!(arena.get("/api/leaderboard")["settled"], false);

    let _sound = cluster.worker();
    assert_eq!(column(&arena.settled("sutda")["players"], "games"), [8, 8, 8]);
}

#[test]
fn a_damaged_bot_holds_up_only_its_own_games_and_stops_no_worker() {
    let bots = [("a.js", CALLER), ("b.js", ODDS), ("bad.js", THINKER)];
    let Some(cluster) = Cluster::start("--ladder-games 20", &bots) else { return };
    let Cluster { arena, postgres, dir, database } = &cluster;
    postgres.sql(&format!("UPDATE files SET bytes = 'x' WHERE size = {}", THINKER.len()));
    let mut worker = cluster.worker();
    cluster.until("batches WHERE failures >= 5", 1);
    assert!(worker.0.try_wait().unwrap().is_none() && postgres.count("games") >= 10);
    assert_has(dir.run(&format!("admin status {database}")).ok(), &["alice/bad, is damaged"]);
    assert_eq!(arena.get("/api/leaderboard")["settled"], false);

    let bad = postgres.sql("SELECT id FROM bots WHERE name = 'bad'");
    dir.run(&format!("admin remove-bot {bad} {database}")).ok();
    assert_eq!(column(&arena.settled("sutda")["players"], "games"), [20, 20]);
}

#[test]
fn a_worker_with_idle_threads_keeps_its_batch_through_a_long_outage() {
    let bots = [("a.js", THINKER), ("b.js", THINKER)];
    let Some(cluster) = Cluster::start("--ladder-games 2 --set money=1M --set rounds=4000", &bots)
    else {
        return;
    };
    let Cluster { arena, postgres, dir, database } = &cluster;
    let _worker = logged(dir, &format!("worker {database} --jobs 2"));
    cluster.until(&format!("{DEFERRED} AND attempts = 1"), 1);
    postgres.control("stop");
    wait_until("the queue's library has shut down", || {
        dir.read("log").contains("lost the queue").then_some(())
    });
    postgres.control("start");
    assert_eq!(column(&arena.settled("sutda")["players"], "games"), [2, 2]);
    assert_eq!(postgres.sql("SELECT state, attempts FROM batches"), "done|1");
}

#[test]
fn a_worker_that_goes_silent_in_a_transaction_holds_up_nobody() {
    let Some(cluster) = Cluster::start("--ladder-games 8", &[("a.js", CALLER), ("b.js", ODDS)])
    else {
        return;
    };
    let mut lock = cluster.lock("games");
    let silent = cluster.worker();
    cluster.until(
        "pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE 'INSERT INTO games%'",
        1,
    );
    silent.freeze();
    drop(lock.0.stdin.take());

    let _other = cluster.worker();
    assert_eq!(column(&cluster.arena.settled("sutda")["players"], "games"), [8, 8]);
    cluster.arena.credentials("POST /api/session", "alice", "correct horse").json(201);
}

#[test]
fn the_queue_is_disposable() {
    let Some(cluster) = Cluster::start("--ladder-games 8", &[("a.js", CALLER), ("b.js", ODDS)])
    else {
        return;
    };
    cluster.postgres.sql("DROP SCHEMA sutda_queue CASCADE");
    let _worker = cluster.worker();
    assert_eq!(column(&cluster.arena.settled("sutda")["players"], "games"), [8, 8]);
}

#[test]
fn a_worker_is_refused_clearly_and_no_password_is_shown() {
    let Some(Cluster { postgres, dir, database, .. }) =
        &Cluster::start("", &[("a.js", CALLER), ("b.js", CALLER)])
    else {
        return;
    };
    postgres.sql("UPDATE settings SET value = replace(value, 'prices-', 'prices-9')");
    let cases = [
        (database.clone(), 1, "does not have prices-9"),
        (
            database.replace(PASSWORD, &format!("{PASSWORD}-wrong")),
            1,
            "password authentication failed",
        ),
        (database.replace(PASSWORD, &format!("1/{PASSWORD}")), 2, "percent-encoded"),
        (database.replace("postgres://", "mysql://"), 2, "postgres://USER"),
    ];
    for (flag, code, saying) in cases {
        let ran = dir.run(&format!("worker {flag}"));
        ran.fails(code, &[saying]);
        assert!(!ran.stderr.contains(PASSWORD), "{}", ran.stderr);
    }
    assert_eq!(postgres.count("games"), 0);
}

#[test]
fn an_sqlite_arena_is_copied_into_postgres_whole() {
    let Some(postgres) = Postgres::start() else { return };
    let (dir, url) = (Workdir::new(), postgres.url());
    let arena = Server::start(&dir, "--ladder-games 600 --set rounds=5");
    let token = arena.register("앨리스");
    let faulty = "function onTurnStart() { throw new Error('nul \\0 \\ud800'); }";
    let id = [("a.js", ODDS), ("b.js", CALLER), ("b.js", faulty)]
        .map(|(file, code)| arena.submit(&token, file, code))[1];
    let (board, page) = (
        arena.settled("sutda"),
        arena.as_user(&token, &format!("GET /api/bots/{id}"), "").json(200),
    );
    dir.run("admin max-bots 3").ok();

    let mut copy = dir.command(["admin", "copy-to", &url, "--data", "arena-data"]);
    assert!(!Ran::of(copy.env("SUTDA_HOST_DATABASE", &url)).ok().contains(PASSWORD));
    dir.run(&format!("admin copy-to {url}")).fails(1, &["already holds an arena"]);
    for chore in ["export", "status"] {
        assert_eq!(
            dir.run(&format!("admin {chore} --database {url}")).ok(),
            dir.run(&format!("admin {chore}")).ok()
        );
    }
    let moved = Server::start(&dir, &format!("--database {url} --ladder-games 600 --set rounds=5"));
    assert_eq!(
        (
            moved.settled("sutda"),
            moved.as_user(&token, &format!("GET /api/bots/{id}"), "").json(200)
        ),
        (board, page)
    );
    assert_eq!(
        moved.as_user(&token, &format!("GET /api/bots/{id}/source?version=1"), "").text,
        CALLER
    );
    moved.credentials("POST /api/session", "앨리스", "correct horse").json(201);
    assert!(moved.submit(&token, "c.js", CALLER) > id);

    postgres.sql("INSERT INTO _sqlx_migrations VALUES (99, 'later', now(), true, '', 0)");
    dir.run(&format!("admin status --database {url}")).fails(1, &["format 99", "upgrade"]);
}

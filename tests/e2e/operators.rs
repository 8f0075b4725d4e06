//! An operator's slips and bad days cost no results.

use std::fs;

use crate::arena::{ODDS, export};
use crate::common::arena::Server;
use crate::common::postgres::{PASSWORD, Postgres};
use crate::common::{CALLER, Workdir, assert_has, column, wait_until};

fn with_two_bots(dir: &Workdir) -> (Server, String) {
    let arena = Server::start(dir, "--ladder-games 4");
    let token = arena.register("alice");
    arena.submit(&token, "a.js", CALLER);
    arena.submit(&token, "b.js", ODDS);
    arena.settled("sutda");
    (arena, token)
}

#[test]
fn a_chore_in_the_wrong_folder_makes_no_arena() {
    let dir = Workdir::new();
    for chore in [
        "registration closed",
        "deadline now",
        "max-bots 1",
        "max-storage 1GiB",
        "add-account a",
        "restore x",
        "status",
    ] {
        dir.run(&format!("admin {chore}")).fails(1, &["there is no arena at arena-data", "--data"]);
    }
    assert!(!dir.path("arena-data").exists());
    let named = dir.run("admin registration closed --data fresh");
    assert_has(named.ok(), &["registration: closed"]);
    assert_has(&named.stderr, &["made a new one"]);
}

#[test]
fn a_final_with_results_is_replaced_only_on_purpose() {
    let dir = Workdir::new();
    let (arena, _) = with_two_bots(&dir);
    dir.run("admin deadline 2999-01-01T00:00:00Z").ok();
    let line = "admin deadline 2020-01-01T00:00:00Z --games 6";
    assert_has(dir.run(line).ok(), &["That time has passed"]);
    let finished = arena.settled("sutda");
    dir.run(line).ok();
    for change in ["now", "2999-01-01T00:00:00Z", "2020-01-01T00:00:00Z --games 8"] {
        dir.run(&format!("admin deadline {change}"))
            .fails(1, &["its final has results", "--replace-final"]);
    }
    assert_eq!(arena.get("/api/leaderboard"), finished);

    for change in ["now --games 2 --replace-final", "none"] {
        let said = dir.run(&format!("admin deadline {change}"));
        assert_ne!(arena.settled("sutda"), finished);
        dir.run(said.ok().split('`').nth(1).unwrap()).ok();
        assert_eq!(arena.settled("sutda"), finished);
    }

    drop(arena);
    for flags in ["--set rounds=30", "--fuel 5M"] {
        dir.run(&format!("serve --listen 127.0.0.1:0 {flags}"))
            .fails(1, &["rounds=200", "--replace-final"]);
    }
    assert_has(dir.run("admin status").ok(), &["sutda rules: money=100 rounds=200"]);
    assert_eq!(Server::start(&dir, "--set combo.turns=3").settled("sutda"), finished);
    assert_ne!(Server::start(&dir, "--set rounds=30 --replace-final").settled("sutda"), finished);
}

#[test]
fn a_backup_is_restored_over_a_killed_arena_whole() {
    let dir = Workdir::new();
    let (arena, token) = with_two_bots(&dir);
    dir.run("admin backup backup.db").ok();
    let (saved, backup) = (export(&dir, ""), fs::read(dir.path("backup.db")).unwrap());
    arena.submit(&token, "later.js", CALLER);
    arena.settled("sutda");
    dir.run("admin restore backup.db").fails(1, &["a server is using it"]);
    drop(arena);

    dir.write("cut.db", &backup[..backup.len() / 2]).write("empty.db", "").write("text.db", ODDS);
    for file in ["cut.db", "empty.db", "text.db"] {
        dir.run(&format!("admin restore {file}")).fails(1, &[file, "nothing was changed"]);
    }
    dir.run("admin restore text.db").fails(1, &["not a database"]);
    dir.run("admin restore missing.db").fails(1, &["missing.db"]);
    let said = dir.run("admin restore backup.db");
    assert_eq!(
        (export(&dir, ""), fs::read(dir.path("backup.db")).unwrap()),
        (saved.clone(), backup)
    );
    let kept = said.ok().split_once("is now in ").unwrap().1.trim().trim_end_matches('.');
    assert_has(dir.run(&format!("admin status --data {kept}")).ok(), &["alice/later"]);
    let arena = Server::start(&dir, "--ladder-games 4");
    assert_eq!(column(&arena.settled("sutda")["players"], "games"), [4, 4]);

    let Some(postgres) = Postgres::start() else { return };
    let database = format!("--database {}", postgres.url());
    dir.run(&format!("admin restore backup.db {database}")).ok();
    assert_eq!(export(&dir, &database), saved);
    dir.run(&format!("admin restore backup.db {database}")).fails(1, &["already holds an arena"]);
}

#[test]
fn a_backup_that_was_copied_beside_an_old_log_is_not_opened() {
    let dir = Workdir::new();
    let (arena, token) = with_two_bots(&dir);
    dir.run("admin backup backup.db").ok();
    let saved = export(&dir, "");
    arena.submit(&token, "later.js", CALLER);
    drop(arena);
    fs::copy(dir.path("backup.db"), dir.path("arena-data/arena.db")).unwrap();
    dir.run("admin status").fails(1, &["-wal file", "admin restore"]);
    dir.run("admin restore arena-data/arena.db").ok();
    assert_eq!(export(&dir, ""), saved);
}

#[test]
fn a_deleted_data_folder_is_unhealthy_and_takes_no_submission() {
    let dir = Workdir::new();
    let (arena, token) = with_two_bots(&dir);
    arena.get("/healthz");
    fs::remove_dir_all(dir.path("arena-data")).unwrap();
    arena.send("GET /healthz", &[], "").refuses(503, "deleted");
    // More than an account's quota, which such a refusal must not use up.
    for _ in 0..31 {
        arena.as_user(&token, "POST /api/bots?name=c", CALLER).refuses(503, "deleted");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_arena_that_cannot_write_is_unhealthy_until_it_can() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};

    let dir = Workdir::new();
    let mut serve = dir.command_after("trap '' XFSZ", "serve --listen 127.0.0.1:0");
    let arena = Server::of(&dir, crate::common::arena::log_to(&dir, &mut serve));
    for (largest_file, status) in [(Some(1), 503), (None, 200)] {
        let limit = Rlimit { current: largest_file, maximum: None };
        prlimit(Some(Pid::from_child(&arena.process.0)), Resource::Fsize, limit).unwrap();
        wait_until("health follows", || {
            (arena.send("GET /healthz", &[], "").status == status).then_some(())
        });
    }
}

#[test]
fn a_user_who_does_not_own_the_database_is_told_which_grants_it_needs() {
    let Some(postgres) = Postgres::start() else { return };
    postgres.sql(&format!("CREATE USER guest PASSWORD '{PASSWORD}'"));
    let (dir, database) = (Workdir::new(), postgres.url().replace("//arena:", "//guest:"));
    for grant in ["SCHEMA public", "DATABASE postgres"] {
        dir.run(&format!("serve --listen 127.0.0.1:0 --database {database}"))
            .fails(1, &["GRANT CREATE ON SCHEMA public"]);
        postgres.sql(&format!("GRANT CREATE ON {grant} TO guest"));
    }
    Server::start(&dir, &format!("--database {database}")).register("alice");
}

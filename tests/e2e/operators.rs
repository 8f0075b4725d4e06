//! An operator's slips and bad days cost no results.

use std::fs;

use crate::arena::{ODDS, export};
use crate::common::arena::Server;
use crate::common::postgres::{PASSWORD, Postgres};
use crate::common::{CALLER, Desk, assert_has, column, wait_until};

fn with_two_bots(desk: &Desk) -> (Server, String) {
    let arena = Server::start(desk, "--ladder-games 4");
    let token = arena.register("alice");
    arena.submit(&token, "a.js", CALLER);
    arena.submit(&token, "b.js", ODDS);
    arena.settled("sutda");
    (arena, token)
}

#[test]
fn a_chore_in_the_wrong_folder_makes_no_arena() {
    let desk = Desk::new();
    for chore in [
        "registration closed",
        "deadline now",
        "max-bots 1",
        "max-storage 1GiB",
        "add-account a",
        "restore x",
        "status",
    ] {
        desk.run(&format!("admin {chore}"))
            .fails(1, &["there is no arena at arena-data", "--data"]);
    }
    assert!(!desk.path("arena-data").exists());
    let named = desk.run("admin registration closed --data fresh");
    assert_has(named.ok(), &["registration: closed"]);
    assert_has(&named.stderr, &["made a new one"]);
}

#[test]
fn a_final_with_results_is_replaced_only_on_purpose() {
    let desk = Desk::new();
    let (arena, _) = with_two_bots(&desk);
    desk.run("admin deadline 2999-01-01T00:00:00Z").ok();
    let line = "admin deadline 2020-01-01T00:00:00Z --games 6";
    assert_has(desk.run(line).ok(), &["That time has passed"]);
    let finished = arena.settled("sutda");
    desk.run(line).ok();
    for change in ["now", "2999-01-01T00:00:00Z", "2020-01-01T00:00:00Z --games 8"] {
        desk.run(&format!("admin deadline {change}"))
            .fails(1, &["its final has results", "--replace-final"]);
    }
    assert_eq!(arena.get("/api/leaderboard"), finished);

    for change in ["now --games 2 --replace-final", "none"] {
        let said = desk.run(&format!("admin deadline {change}"));
        assert_ne!(arena.settled("sutda"), finished);
        desk.run(said.ok().split('`').nth(1).unwrap()).ok();
        assert_eq!(arena.settled("sutda"), finished);
    }

    drop(arena);
    for flags in ["--set rounds=30", "--fuel 5M"] {
        desk.run(&format!("serve --listen 127.0.0.1:0 {flags}"))
            .fails(1, &["rounds=200", "--replace-final"]);
    }
    assert_has(desk.run("admin status").ok(), &["sutda rules: money=100 rounds=200"]);
    assert_eq!(Server::start(&desk, "--set combo.turns=3").settled("sutda"), finished);
    assert_ne!(Server::start(&desk, "--set rounds=30 --replace-final").settled("sutda"), finished);
}

#[test]
fn a_backup_is_restored_over_a_killed_arena_whole() {
    let desk = Desk::new();
    let (arena, token) = with_two_bots(&desk);
    desk.run("admin backup backup.db").ok();
    let (saved, backup) = (export(&desk, ""), fs::read(desk.path("backup.db")).unwrap());
    arena.submit(&token, "later.js", CALLER);
    arena.settled("sutda");
    desk.run("admin restore backup.db").fails(1, &["a server is using it"]);
    drop(arena);

    desk.write("cut.db", &backup[..backup.len() / 2]).write("empty.db", "").write("text.db", ODDS);
    for file in ["cut.db", "empty.db", "text.db"] {
        desk.run(&format!("admin restore {file}")).fails(1, &[file, "nothing was changed"]);
    }
    desk.run("admin restore text.db").fails(1, &["not a database"]);
    desk.run("admin restore missing.db").fails(1, &["missing.db"]);
    let said = desk.run("admin restore backup.db");
    assert_eq!(
        (export(&desk, ""), fs::read(desk.path("backup.db")).unwrap()),
        (saved.clone(), backup)
    );
    let kept = said.ok().split_once("is now in ").unwrap().1.trim().trim_end_matches('.');
    assert_has(desk.run(&format!("admin status --data {kept}")).ok(), &["alice/later"]);
    let arena = Server::start(&desk, "--ladder-games 4");
    assert_eq!(column(&arena.settled("sutda")["players"], "games"), [4, 4]);

    let Some(postgres) = Postgres::start() else { return };
    let database = format!("--database {}", postgres.url());
    desk.run(&format!("admin restore backup.db {database}")).ok();
    assert_eq!(export(&desk, &database), saved);
    desk.run(&format!("admin restore backup.db {database}")).fails(1, &["already holds an arena"]);
}

#[test]
fn a_backup_that_was_copied_beside_an_old_log_is_not_opened() {
    let desk = Desk::new();
    let (arena, token) = with_two_bots(&desk);
    desk.run("admin backup backup.db").ok();
    let saved = export(&desk, "");
    arena.submit(&token, "later.js", CALLER);
    drop(arena);
    fs::copy(desk.path("backup.db"), desk.path("arena-data/arena.db")).unwrap();
    desk.run("admin status").fails(1, &["-wal file", "admin restore"]);
    desk.run("admin restore arena-data/arena.db").ok();
    assert_eq!(export(&desk, ""), saved);
}

#[test]
fn a_deleted_data_folder_is_unhealthy_and_takes_no_submission() {
    let desk = Desk::new();
    let (arena, token) = with_two_bots(&desk);
    arena.get("/healthz");
    fs::remove_dir_all(desk.path("arena-data")).unwrap();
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

    let desk = Desk::new();
    let mut serve = desk.command_after("trap '' XFSZ", "serve --listen 127.0.0.1:0");
    let arena = Server::of(&desk, crate::common::arena::log_to(&desk, &mut serve));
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
    let (desk, database) = (Desk::new(), postgres.url().replace("//arena:", "//guest:"));
    for grant in ["SCHEMA public", "DATABASE postgres"] {
        desk.run(&format!("serve --listen 127.0.0.1:0 --database {database}"))
            .fails(1, &["GRANT CREATE ON SCHEMA public"]);
        postgres.sql(&format!("GRANT CREATE ON {grant} TO guest"));
    }
    Server::start(&desk, &format!("--database {database}")).register("alice");
}

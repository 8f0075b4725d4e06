//! TLS to a real PostgreSQL that accepts nothing else, under a private authority.

use std::path::Path;

use crate::arena::{ODDS, assert_adds_up, export};
use crate::common::arena::{Server, logged};
use crate::common::authority::Authority;
use crate::common::postgres::{PASSWORD, Postgres};
use crate::common::{CALLER, Ran, Workdir, assert_has, column, wait_until};

const LOOPBACK: &str = "IP:127.0.0.1";

fn certified_for(host: &str) -> Option<(Postgres, Authority)> {
    let authority = Authority::new("ours")?;
    Some((Postgres::start_with_tls(&authority.certify(host))?, authority))
}

fn trusting(file: &Path) -> String {
    format!("sslmode=verify-full&sslrootcert={}", file.display())
}

#[track_caller]
fn assert_refused(postgres: &Postgres, query: &str, saying: &[&str]) {
    for command in ["admin status", "serve --listen 127.0.0.1:0", "worker"] {
        let dir = Workdir::new();
        let mut process = logged(&dir, &format!("{command} --database {}?{query}", postgres.url()));
        let status = wait_until("it is refused", || process.0.try_wait().unwrap());
        let stdout = std::io::read_to_string(process.0.stdout.take().unwrap()).unwrap();
        let ran = Ran { code: status.code(), stdout, stderr: dir.read("log") };
        ran.fails(1, saying);
        assert!(!(ran.stdout + &ran.stderr).contains(PASSWORD), "{command} shows the password");
    }
}

#[test]
fn a_server_and_a_worker_settle_a_ladder_over_verified_tls() {
    let Some((postgres, authority)) = certified_for(LOOPBACK) else { return };
    assert_refused(&postgres, "sslmode=disable", &["no pg_hba.conf entry", "no encryption\n"]);

    let dir = Workdir::new();
    let database = format!("--database {}?{}", postgres.url(), trusting(&authority.file()));
    let arena = Server::start(&dir, &format!("{database} --jobs 0 --ladder-games 40"));
    let token = arena.register("alice");
    arena.submit(&token, "odds.js", ODDS);
    arena.submit(&token, "caller.js", CALLER);
    wait_until("batches are queued", || (postgres.count("sutda_queue.jobs") > 0).then_some(()));
    assert_eq!(postgres.count("games"), 0, "only the worker may play");

    let _worker = logged(&dir, &format!("worker {database} --jobs 1"));
    let board = arena.settled("sutda");
    assert_eq!(column(&board["players"], "games"), [40, 40]);
    assert_adds_up(&export(&dir, &database), &board);
    assert_has(dir.run(&format!("admin status {database}")).ok(), &["odds", "caller"]);

    let log = dir.read("log");
    assert!(!log.contains(PASSWORD) && !log.contains("lost the queue"), "{log}");
}

#[test]
fn an_unknown_authority_is_refused() {
    let Some((postgres, _ours)) = certified_for(LOOPBACK) else { return };
    let other = Authority::new("other").unwrap();
    for query in ["sslmode=verify-full", &trusting(&other.file())] {
        assert_refused(&postgres, query, &["an unknown authority", "sslrootcert=FILE"]);
    }
}

#[test]
fn a_certificate_for_another_host_is_refused() {
    let Some((postgres, authority)) = certified_for("DNS:db.example.org") else { return };
    let saying = ["not valid for name \"127.0.0.1\"", "db.example.org"];
    assert_refused(&postgres, &trusting(&authority.file()), &saying);
}

#[test]
fn an_authority_that_is_missing_is_refused_and_one_that_is_ignored_gets_a_warning() {
    let Some((postgres, authority)) = certified_for(LOOPBACK) else { return };
    let missing = trusting(Path::new("missing.pem"));
    assert_refused(&postgres, &missing, &["cannot read sslrootcert missing.pem", "No such file"]);
    for mode in ["", "sslmode=require&"] {
        let query = format!("{mode}sslrootcert={}", authority.file().display());
        let dir = Workdir::new();
        Server::start(&dir, &format!("--database {}?{query}", postgres.url()));
        assert_has(&dir.read("log"), &["checks nothing without `sslmode=verify-full`"]);
    }
}

//! A real PostgreSQL server of a test's own, on a free loopback port.

use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use super::authority::Certificate;
use super::{Ran, Running, Workdir, skip};

pub const PASSWORD: &str = "hunter2-secret";
/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;

pub struct Postgres {
    programs: PathBuf,
    dir: Workdir,
    port: u16,
}

impl Postgres {
    /// `None`, noted as a skip, if it is not installed.
    pub fn start() -> Option<Postgres> {
        let server = Postgres::create()?;
        server.control("start");
        Some(server)
    }

    /// One that refuses every connection without TLS.
    pub fn start_with_tls(certificate: &Certificate) -> Option<Postgres> {
        let server = Postgres::create()?;
        server.write_private("data/server.crt", &certificate.pem);
        server.write_private("data/server.key", &certificate.key);
        server.write_private("data/postgresql.auto.conf", "ssl = on\n");
        server.write_private("data/pg_hba.conf", "hostssl all all 127.0.0.1/32 scram-sha-256\n");
        server.control("start");
        Some(server)
    }

    fn create() -> Option<Postgres> {
        let debian = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
        let path = env::var_os("PATH").unwrap_or_default();
        let mut folders =
            debian.map(|version| version.path().join("bin")).chain(env::split_paths(&path));
        let Some(programs) = folders.find(|folder| folder.join("initdb").exists()) else {
            skip("the arena on PostgreSQL: sudo apt-get install postgresql");
            return None;
        };
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let server = Postgres { programs, dir: Workdir::new(), port };
        server.hand_over("");
        server.write_private("password", PASSWORD);
        let init =
            "-D data -U arena -A scram-sha-256 --pwfile password -E UTF8 --no-locale --no-sync";
        Ran::of(server.program("initdb").args(init.split(' '))).ok();
        Some(server)
    }

    pub fn url(&self) -> String {
        format!("postgres://arena:{PASSWORD}@127.0.0.1:{}/postgres", self.port)
    }

    /// `start`, or `stop` as abruptly as a crash.
    pub fn control(&self, action: &str) {
        let options = format!("-p {} -h 127.0.0.1 -k ''", self.port);
        let arguments =
            ["-D", "data", "-l", "log", "-m", "immediate", "-w", "-o", &options, action];
        Ran::of(self.program("pg_ctl").args(arguments)).ok();
    }

    pub fn sql(&self, statement: &str) -> String {
        Ran::of(self.program("psql").args([&self.url(), "-XAtc", statement])).ok().trim().to_owned()
    }

    /// A `psql` that runs what is written to its stdin, and ends when that is closed.
    pub fn session(&self) -> Running {
        let mut psql = self.program("psql");
        Running(psql.args([&self.url(), "-Xq"]).stdin(Stdio::piped()).spawn().unwrap())
    }

    pub fn count(&self, rows: &str) -> u64 {
        self.sql(&format!("SELECT COUNT(*) FROM {rows}")).parse().unwrap()
    }

    /// PostgreSQL refuses a key that others can read.
    fn write_private(&self, name: &str, content: &str) {
        self.dir.write(name, content);
        fs::set_permissions(self.dir.path(name), fs::Permissions::from_mode(0o600)).unwrap();
        self.hand_over(name);
    }

    fn hand_over(&self, name: &str) {
        if rustix::process::geteuid().is_root() {
            chown(self.dir.path(name), Some(NOBODY), Some(NOBODY)).unwrap();
        }
    }

    fn program(&self, name: &str) -> Command {
        let mut command = Command::new(self.programs.join(name));
        command.current_dir(self.dir.path("")).env("LC_ALL", "C");
        // psql looks there for a client's certificate, and gives up on TLS if it may not look.
        command.env("HOME", self.dir.path(""));
        if rustix::process::geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let _ = self.program("pg_ctl").args(["-D", "data", "-m", "immediate", "stop"]).output();
    }
}

/// Runs each test once on SQLite and once on PostgreSQL. It is given a dir, and the flag that names
/// its database.
#[allow(unused_macros, reason = "the benchmark has no use for it")]
macro_rules! on_both_databases {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[test] fn $test() { super::$test(&super::Workdir::new(), "--data data"); })*
        }
        mod postgres {
            $(#[test] fn $test() {
                let Some(postgres) = $crate::common::postgres::Postgres::start() else { return };
                super::$test(&super::Workdir::new(), &format!("--database {}", postgres.url()));
            })*
        }
    };
}
#[allow(unused_imports, reason = "the benchmark has no use for it")]
pub(crate) use on_both_databases;

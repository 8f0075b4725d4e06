//! Runs the binary as a user would. Shared by the tests and the benchmark.
#![allow(dead_code, reason = "each of those uses a part")]

pub mod arena;
pub mod authority;
pub mod class;
pub mod guide;
pub mod kernels;
pub mod postgres;
pub mod scripts;
pub mod shown;
pub mod wasm;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;

pub const CALLER: &str = "function onTurnStart(data) { return sutda.call(data); }\n";

/// `SUTDA_HOST_BIN` points the tests at an installed binary.
pub fn binary() -> PathBuf {
    env::var_os("SUTDA_HOST_BIN").map_or(env!("CARGO_BIN_EXE_sutda-host").into(), PathBuf::from)
}

pub fn repo(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub fn kept_between_runs(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Says that something could not be tested, which `scripts/test` reports. CI may skip nothing.
pub fn skip(what: &str) {
    assert!(env::var_os("CI").is_none(), "CI must not skip {what}");
    let list = fs::File::options().append(true).create(true).open(kept_between_runs("skipped.txt"));
    list.unwrap().write_all(format!("{what}\n").as_bytes()).unwrap();
}

/// The games' pages and their bots are other people's work, and lie beside the checkout.
/// No tool can install them, so `scripts/test` reports their absence but even CI passes without them.
pub fn beside_checkout(path: &str) -> Option<String> {
    let found = Some(repo(&format!("../shared/{path}"))).filter(|path| Path::new(path).exists());
    if found.is_none() {
        fs::write(kept_between_runs("no-page-bots"), "").unwrap();
    }
    found
}

/// The Sutda page's three bots.
pub fn page_bots() -> Option<[String; 3]> {
    let folder = beside_checkout("page-bots")?;
    let names = ["1-call-everything", "2-fold-weak", "3-count-fold-cost"];
    Some(names.map(|name| format!("{folder}/{name}.js")))
}

pub fn wait_until<T>(what: &str, mut ready: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(value) = ready() {
            return value;
        }
        assert!(began.elapsed() < Duration::from_secs(240), "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// An empty working folder.
pub struct Workdir {
    folder: tempfile::TempDir,
    /// What its commands run.
    pub binary: PathBuf,
}

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Workdir {
    pub fn new() -> Workdir {
        Workdir { folder: tempfile::tempdir().unwrap(), binary: binary() }
    }

    /// With a copy of what a release stored, from a folder of tests/formats.
    pub fn with_stored(folder: &str) -> Workdir {
        let dir = Workdir::new();
        let root = repo(&format!("tests/formats/{folder}"));
        let entries = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap);
        for file in entries.filter(|entry| entry.file_type().is_file()) {
            let name = file.path().strip_prefix(&root).unwrap().to_str().unwrap();
            dir.write(name, fs::read(file.path()).unwrap());
        }
        dir
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Workdir {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file under a folder, by its path within it, as text.
    pub fn read_all(&self, folder: &str) -> BTreeMap<String, String> {
        let files = walkdir::WalkDir::new(self.path(folder)).into_iter().map(Result::unwrap);
        let read = |file: walkdir::DirEntry| {
            let name = file.path().strip_prefix(self.path(folder)).unwrap().display().to_string();
            (name, String::from_utf8_lossy(&fs::read(file.path()).unwrap()).into_owned())
        };
        files.filter(|entry| entry.file_type().is_file()).map(read).collect()
    }

    /// Copies a file of the repository here, under its own name.
    pub fn copy(&self, path: &str) -> &Workdir {
        self.write(path.rsplit('/').next().unwrap(), fs::read(repo(path)).unwrap())
    }

    pub fn command(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut command = self.program(&self.binary);
        command.args(arguments);
        // Other commands keep the user's settings, which a toolchain may need.
        let is_remote = |name: &OsStr| {
            ["login", "logout", "join", "submit", "fetch"].iter().any(|it| name == *it)
        };
        if command.get_args().next().is_some_and(is_remote) {
            command.env("XDG_CONFIG_HOME", self.path("config"));
        }
        command
    }

    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).stdin(Stdio::null());
        command.env("SUTDA_HOST_CACHE", kept_between_runs("cache")).env_remove("CLICOLOR_FORCE");
        for variable in ["SUTDA_HOST_DATABASE", "SUTDA_HOST_ARENA", "SUTDA_HOST_TOKEN"] {
            command.env_remove(variable);
        }
        command.env("CARGO_TARGET_DIR", kept_between_runs("rust-bots"));
        command
    }

    /// The arguments are split at spaces.
    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line.split_whitespace()))
    }

    /// Like [`Workdir::run`], after a shell has run `setup`, such as `ulimit -n 48`.
    pub fn run_after(&self, setup: &str, line: &str) -> Ran {
        Ran::of(&mut self.command_after(setup, line))
    }

    pub fn command_after(&self, setup: &str, line: &str) -> Command {
        let mut shell = self.program("sh");
        shell.args(["-c", &format!("{setup} && exec \"$0\" {line}")]).arg(&self.binary);
        shell
    }

    pub fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} --json")).json()
    }

    pub fn spawn(&self, line: &str) -> Running {
        Running(self.command(line.split_whitespace()).stdout(Stdio::null()).spawn().unwrap())
    }

    /// Builds a bot. False if its toolchain is missing, which is noted as a skip.
    pub fn build(&self, source: &str, output: &str) -> bool {
        // Every Rust starter makes the same file in the shared target folder.
        static ONE_AT_A_TIME: std::sync::Mutex<()> = std::sync::Mutex::new(());
        let _turn = self.path(source).join("Cargo.toml").exists().then(|| ONE_AT_A_TIME.lock());
        let built = self.try_build(&format!("{source} -o {output}"));
        built.inspect(|built| _ = built.ok()).is_some()
    }

    /// `None` if the toolchain is missing, which is noted as a skip.
    pub fn try_build(&self, arguments: &str) -> Option<Ran> {
        let built = self.run(&format!("build {arguments}"));
        let Some((what, how)) = built.stderr.split_once(" is missing. Install it with:") else {
            return Some(built);
        };
        let source = arguments.split(' ').next().unwrap();
        let found = sutda_toolchains::Source::find(&self.path(source)).unwrap();
        let what = what.trim_start_matches("error: ").trim_end_matches(',');
        skip(&format!("bots in {}, which need {what}: {}", found.language.title, how.trim()));
        None
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Ran {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn ok(&self) -> &str {
        assert_eq!(self.code, Some(0), "{}{}", self.stdout, self.stderr);
        &self.stdout
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(self.ok()).unwrap()
    }

    #[track_caller]
    pub fn fails(&self, code: i32, saying: &[&str]) {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        assert_has(&self.stderr, saying);
    }
}

/// A process that is killed with the test.
pub struct Running(pub Child);

impl Running {
    pub fn signal(&self, signal: rustix::process::Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.0), signal).unwrap();
    }

    /// Returns once all its threads have stopped, which on a busy machine takes a while.
    pub fn freeze(&self) {
        use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, waitid};
        self.signal(Signal::STOP);
        waitid(WaitId::Pid(Pid::from_child(&self.0)), WaitIdOptions::STOPPED).unwrap();
    }

    /// The compile children that it has now, from Linux's `/proc`.
    pub fn children(&self) -> Vec<rustix::process::Pid> {
        self.children_running(sutda_sandbox::CHILD_COMMAND)
    }

    pub fn children_running(&self, command: &str) -> Vec<rustix::process::Pid> {
        let parent = format!("\nPPid:\t{}\n", self.0.id());
        let child = |entry: fs::DirEntry| {
            let read = |name: &str| fs::read_to_string(entry.path().join(name)).ok();
            let pid = rustix::process::Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            let is_ours = read("status")?.contains(&parent);
            (is_ours && read("cmdline")?.contains(command)).then_some(pid)
        };
        fs::read_dir("/proc").unwrap().flatten().filter_map(child).collect()
    }

    /// The CPU time of its threads that play ladder or tournament games, in seconds.
    pub fn game_time(&self) -> f64 {
        let threads = fs::read_dir(format!("/proc/{}/task", self.0.id())).unwrap().flatten();
        let nanos = threads.filter_map(|thread| {
            let read = |file: &str| fs::read_to_string(thread.path().join(file)).ok();
            read("comm").filter(|name| name == "game\n")?;
            read("schedstat")?.split(' ').next()?.parse::<f64>().ok()
        });
        nanos.sum::<f64>() / 1e9
    }

    /// A size from Linux's `/proc/PID/status`, in KiB.
    pub fn memory(&self, field: &str) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0.id())).ok()?;
        status.lines().find(|line| line.starts_with(field))?.split_whitespace().nth(1)?.parse().ok()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

/// One field of each element.
pub fn column(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

pub fn log_of(record: &Value, seat: usize) -> Vec<String> {
    column(&record["players"][seat]["log"], "text")
        .iter()
        .map(|text| text.as_str().unwrap().to_owned())
        .collect()
}

/// The arguments of the first `sutda-host` command that `output` offers after `label`.
pub fn offered_command<'a>(output: &'a str, label: &str) -> &'a str {
    let (_, rest) =
        output.split_once(&format!("{label}: sutda-host ")).unwrap_or_else(|| panic!("{output}"));
    rest.lines().next().unwrap()
}

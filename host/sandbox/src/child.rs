//! The process in which a stranger's file is compiled. [`crate::compiler`] starts it.
//!
//! Each direction carries one line of JSON and then raw bytes.

use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::time::Duration;
use std::{fs, panic, process, thread};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sutda_rules::GameInfo;
use wasmtime::Engine;

use crate::engine::Layout;
use crate::{Revision, admit, fingerprint, script, system};

/// The only argument that the compiler program is started with.
pub const CHILD_COMMAND: &str = "compile-child";

pub(crate) const MEMORY_BYTES: u64 = 4 << 30;
pub(crate) const OUT_OF_TIME_EXIT_CODE: i32 = 3;
const TIME_CHECK: Duration = Duration::from_millis(10);
/// Raise it when a job's checks or its answer change. It is in every cache key.
pub(crate) const PROTOCOL: u32 = 3;

/// A module with two empty functions, which is enough for wasmtime to start its threads.
const TINY_MODULE: &[u8] =
    b"\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x03\x03\x02\0\0\x0a\x07\x02\x02\0\x0b\x02\0\x0b";

#[derive(Serialize, Deserialize)]
pub(crate) enum Job {
    /// Check and compile a component or core module.
    Bot { game: String, layout: Layout },
    /// Compile the JavaScript runtime.
    Runtime { revision: Revision, layout: Layout },
    /// Strip the types from TypeScript.
    TypeScript,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Request<J> {
    pub protocol: u32,
    pub engine: String,
    pub cpu_time: Duration,
    pub job: J,
}

pub(crate) fn pack(mut pipe: impl Write, header: &impl Serialize, bytes: &[u8]) -> io::Result<()> {
    pipe.write_all(&[serde_json::to_vec(header)?, vec![b'\n']].concat())?;
    pipe.write_all(bytes)?;
    pipe.flush()
}

pub(crate) fn unpack<T: DeserializeOwned>(message: &[u8]) -> io::Result<(T, &[u8])> {
    let mut parts = message.splitn(2, |&byte| byte == b'\n');
    let header = serde_json::from_slice(parts.next().unwrap_or_default())?;
    Ok((header, parts.next().unwrap_or_default()))
}

/// Does one job for a parent. See [`crate::Options::compiler`].
pub fn child_main() -> ExitCode {
    let Err(error) = serve() else { return ExitCode::SUCCESS };
    let _ = write!(io::stdout(), "{error}");
    ExitCode::FAILURE
}

/// An error is the machine's. What is wrong with the file is part of the answer.
fn serve() -> io::Result<()> {
    lower_limit(Resource::Data, MEMORY_BYTES)?;
    lower_limit(Resource::Core, 0)?;
    // When memory runs out, Linux should end this process and not the host.
    let _ = fs::write("/proc/self/oom_score_adj", "1000");
    let mut message = Vec::new();
    io::stdin().read_to_end(&mut message)?;
    let (request, input): (Request<Job>, _) = unpack(&message)?;
    if request.protocol != PROTOCOL || request.engine != fingerprint() {
        return Err(io::Error::other("it was replaced by another release while running"));
    }
    exit_after(request.cpu_time)?;

    let result = match request.job {
        Job::Bot { game, layout } => {
            let game = GameInfo::named(&game).map_err(io::Error::other)?;
            admit::compile(&working_engine(layout)?, game, input)
        }
        Job::Runtime { revision, layout } => {
            script::compile_runtime(revision, &working_engine(layout)?)
        }
        Job::TypeScript => script::strip_types(input),
    };
    let bytes = result.as_deref().unwrap_or_default();
    pack(io::stdout().lock(), &result.as_ref().map(drop), bytes)
}

/// wasmtime panics if it cannot start its threads. Trying it first keeps that from being put down
/// to the file.
fn working_engine(layout: Layout) -> io::Result<Engine> {
    let try_out = || {
        let engine = Engine::new(&layout.config())?;
        engine.precompile_module(TINY_MODULE).map(|_| engine)
    };
    panic::catch_unwind(try_out)
        .map_err(|_| io::Error::other("it cannot start its threads"))?
        .map_err(|error| io::Error::other(format!("{error:#}")))
}

/// The child times itself, so the limit holds even if its parent is killed. The system's own limit
/// would count only whole seconds.
fn exit_after(cpu_time: Duration) -> io::Result<()> {
    let watch = move || {
        while system::process_cpu_time() <= cpu_time {
            thread::sleep(TIME_CHECK);
        }
        process::exit(OUT_OF_TIME_EXIT_CODE);
    };
    thread::Builder::new().spawn(watch).map(drop)
}

fn lower_limit(resource: Resource, most: u64) -> io::Result<()> {
    let limit = getrlimit(resource);
    let current = Some(limit.current.map_or(most, |current| current.min(most)));
    Ok(setrlimit(resource, Rlimit { current, ..limit })?)
}

//! Work on strangers' files that has no bound of its own, done in a process that can be killed.
//!
//! Each direction carries one line of JSON and then raw bytes.

use std::io::{self, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::thread;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, Signal, getrlimit, setrlimit};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sutda_rules::{GameInfo, quantity};
use wait_timeout::ChildExt;

use crate::admit::{self, Reason, Rejection};
use crate::{HostError, fingerprint, script};

/// The only argument that the compiler program is started with.
pub const CHILD_COMMAND: &str = "compile-child";

const MEMORY_BYTES: u64 = 4 << 30;
const PANIC_EXIT_CODE: i32 = 101;

#[derive(Serialize, Deserialize)]
pub(crate) enum Job {
    /// Check and compile a component or core module.
    Bot { game: String },
    /// Compile the JavaScript runtime.
    Runtime,
    /// Strip the types from TypeScript.
    TypeScript,
}

#[derive(Serialize, Deserialize)]
struct Request<J> {
    engine: String,
    time: Duration,
    job: J,
}

pub(crate) struct Compiler {
    pub program: PathBuf,
    pub time: Duration,
}

impl Compiler {
    pub fn run(&self, job: &Job, input: &[u8]) -> Result<Vec<u8>, Rejection> {
        let broken = |why: String| {
            Rejection::Host(HostError(format!("cannot run {}: {why}", self.program.display())))
        };
        let (status, output) = self.exchange(job, input).map_err(|e| broken(e.to_string()))?;
        let Some(status) = status else {
            let cause = format!("compiling it took more than {} s", self.time.as_secs_f64());
            return Err(
                Reason::new(cause, "Make it smaller, or split its largest functions.").into()
            );
        };
        if status.success() {
            let (answer, bytes): (Result<(), Reason>, _) =
                unpack(&output).map_err(|error| broken(error.to_string()))?;
            answer?;
            Ok(bytes.to_vec())
        } else if was_overwhelmed(status) {
            let cause = format!(
                "the compiler gave up on it: it nests too deeply, or needs more than {}",
                quantity::size(MEMORY_BYTES)
            );
            Err(Reason::new(cause, "Simplify its largest or most deeply nested part.").into())
        } else {
            Err(broken(format!("it ended with {status}; was it replaced while running?")))
        }
    }

    /// The status is `None` if time ran out.
    fn exchange(&self, job: &Job, input: &[u8]) -> io::Result<(Option<ExitStatus>, Vec<u8>)> {
        let mut child = Command::new(&self.program)
            .arg(CHILD_COMMAND)
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let (stdin, stdout) = (child.stdin.take(), child.stdout.take());
        let request = Request { engine: fingerprint().to_owned(), time: self.time, job };
        thread::scope(|scope| {
            let talk = scope.spawn(|| {
                // A child that dies early closes the pipe, and its status says why.
                let _ = pack(stdin.expect("stdin is piped"), &request, input);
                let mut output = Vec::new();
                stdout.expect("stdout is piped").read_to_end(&mut output).map(|_| output)
            });
            let status = child.wait_timeout(self.time);
            if !matches!(status, Ok(Some(_))) {
                child.kill()?;
                child.wait()?;
            }
            Ok((status?, talk.join().expect("reading a pipe does not panic")?))
        })
    }
}

/// A failed allocation or a stack overflow aborts. Other signals come from outside.
fn was_overwhelmed(status: ExitStatus) -> bool {
    let signals = [Signal::ABORT, Signal::SEGV, Signal::XCPU].map(|signal| Some(signal.as_raw()));
    status.code() == Some(PANIC_EXIT_CODE) || signals.contains(&status.signal())
}

fn pack(mut pipe: impl Write, header: &impl Serialize, bytes: &[u8]) -> io::Result<()> {
    pipe.write_all(&[serde_json::to_vec(header)?, vec![b'\n']].concat())?;
    pipe.write_all(bytes)?;
    pipe.flush()
}

fn unpack<T: DeserializeOwned>(message: &[u8]) -> io::Result<(T, &[u8])> {
    let mut parts = message.splitn(2, |&byte| byte == b'\n');
    let header = serde_json::from_slice(parts.next().unwrap_or_default())?;
    Ok((header, parts.next().unwrap_or_default()))
}

/// Does one job for a parent. See [`crate::Options::compiler`].
pub fn child_main() -> ExitCode {
    serve().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn serve() -> io::Result<()> {
    lower_limit(Resource::Data, MEMORY_BYTES)?;
    lower_limit(Resource::Core, 0)?;
    let mut message = Vec::new();
    io::stdin().read_to_end(&mut message)?;
    let (request, input): (Request<Job>, _) = unpack(&message)?;
    if request.engine != fingerprint() {
        return Err(io::Error::other("the parent has another engine"));
    }
    // It ends a child whose parent was killed and so cannot time it.
    let cores = thread::available_parallelism()?.get() as u64;
    lower_limit(Resource::Cpu, (request.time.as_secs() + 1).saturating_mul(cores))?;

    let result = match request.job {
        Job::Bot { game } => {
            admit::compile(GameInfo::named(&game).map_err(io::Error::other)?, input)
        }
        Job::Runtime => script::compile_runtime(),
        Job::TypeScript => script::strip_types(input),
    };
    let bytes = result.as_deref().unwrap_or_default();
    pack(io::stdout().lock(), &result.as_ref().map(drop), bytes)
}

fn lower_limit(resource: Resource, most: u64) -> io::Result<()> {
    let limit = getrlimit(resource);
    let current = Some(limit.current.map_or(most, |current| current.min(most)));
    Ok(setrlimit(resource, Rlimit { current, ..limit })?)
}

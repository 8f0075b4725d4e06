//! Work on strangers' files that has no bound of its own, done in a process that can be killed.

use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use sutda_rules::{quantity, text};
use sutda_system::process::{Death, clear_environment, death_of};
use wait_timeout::ChildExt;

use crate::compile_job::{
    self, CHILD_COMMAND, Job, MEMORY_BYTES, OUT_OF_TIME_EXIT_CODE, Request, compiler_version,
};
use crate::error::HostError;
use crate::refusal::{Reason, Rejection};

const PANIC_EXIT_CODE: i32 = 101;
const CANCEL_CHECK: Duration = Duration::from_millis(50);
const MAX_COMPLAINT_BYTES: usize = 300;

#[derive(Clone)]
pub(crate) struct Compiler {
    pub program: PathBuf,
    pub cpu_time: Duration,
}

impl Compiler {
    pub fn run(
        &self,
        job: &Job,
        input: &[u8],
        cancel: Option<&AtomicBool>,
    ) -> Result<Vec<u8>, Rejection> {
        let (status, output) =
            self.exchange(job, input, cancel).map_err(|cause| self.unreachable(cause))?;
        let status = status.ok_or(Rejection::Cancelled)?;
        if status.success() {
            let (answer, bytes): (Result<(), Reason>, _) =
                compile_job::unpack(&output).map_err(|cause| self.unreachable(cause))?;
            answer?;
            return Ok(bytes.to_vec());
        }
        if let Some(reason) = self.reason_for(status) {
            return Err(reason.into());
        }
        let output = text::cut(&String::from_utf8_lossy(&output), MAX_COMPLAINT_BYTES).to_owned();
        Err(HostError::CompilerEnded { program: self.program.clone(), status, output }.into())
    }

    pub fn unreachable(&self, cause: io::Error) -> HostError {
        HostError::CompilerUnreachable { program: self.program.clone(), cause }
    }

    /// `None` if the way that the child ended says nothing of the file.
    fn reason_for(&self, status: ExitStatus) -> Option<Reason> {
        let death = death_of(status);
        if status.code() == Some(OUT_OF_TIME_EXIT_CODE) {
            let seconds = self.cpu_time.as_secs_f64();
            let cause = format!("compiling it took more than {seconds} s of CPU time");
            Some(Reason::new(cause, "Make it smaller, or split its largest functions."))
        } else if death == Some(Death::Killed) {
            let cause = "the system killed its compiler, most likely for lack of memory";
            Some(Reason::new(cause, "Make it smaller, or try again with more memory free."))
        } else if status.code() == Some(PANIC_EXIT_CODE) || death == Some(Death::Crashed) {
            // A failed allocation or a stack overflow aborts.
            let cause = format!(
                "the compiler gave up on it: it nests too deeply, or needs more than {}",
                quantity::size(MEMORY_BYTES)
            );
            Some(Reason::new(cause, "Simplify its largest or most deeply nested part."))
        } else {
            None
        }
    }

    /// The status is `None` if it was cancelled.
    fn exchange(
        &self,
        job: &Job,
        input: &[u8],
        cancel: Option<&AtomicBool>,
    ) -> io::Result<(Option<ExitStatus>, Vec<u8>)> {
        let mut child = clear_environment(&mut Command::new(&self.program))
            .arg(CHILD_COMMAND)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let (stdin, stdout) = (child.stdin.take(), child.stdout.take());
        let request = Request {
            compiler: compiler_version(),
            // The limit is for strangers' files, and the runtime is ours.
            cpu_time: if matches!(job, Job::Runtime { .. }) {
                Duration::MAX
            } else {
                self.cpu_time
            },
            job,
        };
        let talk = || {
            // A child that dies early closes the pipe, and its status says why.
            let _ = compile_job::pack(stdin.expect("stdin is piped"), &request, input);
            let mut output = Vec::new();
            stdout.expect("stdout is piped").read_to_end(&mut output).map(|_| output)
        };
        thread::scope(|scope| {
            let talk = thread::Builder::new().spawn_scoped(scope, talk);
            let status = if talk.is_ok() { wait(&mut child, cancel) } else { Ok(None) };
            if !matches!(status, Ok(Some(_))) {
                child.kill()?;
                child.wait()?;
            }
            Ok((status?, talk?.join().expect("reading a pipe does not panic")?))
        })
    }
}

fn wait(child: &mut Child, cancel: Option<&AtomicBool>) -> io::Result<Option<ExitStatus>> {
    let Some(cancel) = cancel else { return child.wait().map(Some) };
    while !cancel.load(Ordering::Relaxed) {
        if let Some(status) = child.wait_timeout(CANCEL_CHECK)? {
            return Ok(Some(status));
        }
    }
    Ok(None)
}

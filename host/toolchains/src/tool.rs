//! Running a toolchain's programs.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::Mutex;
use std::thread;

use crate::ToolchainError;

/// A finished run whose messages the author has not seen.
pub(crate) struct Captured {
    pub succeeded: bool,
    pub messages: String,
    tool: String,
}

impl Captured {
    /// Passes its messages on to stderr, and fails if it did.
    pub fn report(&self) -> Result<(), ToolchainError> {
        say(&self.messages);
        if self.succeeded { Ok(()) } else { Err(ToolchainError::Refused(self.tool.clone())) }
    }
}

/// Runs a compiler with its messages going straight to stderr, and returns its stdout.
pub(crate) fn run(command: &mut Command) -> Result<String, ToolchainError> {
    let output = output_of(command.stderr(io::stderr()))?;
    if !output.status.success() {
        return Err(ToolchainError::Refused(name_of(command)));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

pub(crate) fn capture(command: &mut Command) -> Result<Captured, ToolchainError> {
    let Output { status, stdout, stderr } = output_of(command)?;
    let messages = String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned();
    Ok(Captured { succeeded: status.success(), messages, tool: name_of(command) })
}

/// Runs one command on each core at a time. The results are in the commands' order.
pub(crate) fn capture_all(commands: Vec<Command>) -> Result<Vec<Captured>, ToolchainError> {
    let waiting = Mutex::new(commands.into_iter().enumerate());
    let next = || waiting.lock().expect("taking a command cannot panic").next();
    let work = || -> Vec<_> {
        let taken = std::iter::from_fn(next);
        taken.map(|(number, mut command)| (number, capture(&mut command))).collect()
    };
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let mut results = thread::scope(|scope| {
        let start = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let others: Vec<_> = (1..cores).filter_map(start).collect();
        let mut results = work();
        for other in others {
            results.extend(other.join().expect("running a command cannot panic"));
        }
        results
    });
    results.sort_by_key(|&(number, _)| number);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Whether a program, asked where one of its parts is, names a path that exists.
pub(crate) fn names_existing_path(command: &mut Command) -> bool {
    output_of(command)
        .is_ok_and(|answer| PathBuf::from(String::from_utf8_lossy(&answer.stdout).trim()).exists())
}

/// The first line that a program gives for its version, and where the program is.
pub(crate) fn describe(program: &Path, version_flag: &str) -> String {
    let said = capture(Command::new(program).arg(version_flag)).map(|said| said.messages);
    // A JVM first repeats the options that it took from the environment.
    let is_version = |line: &&str| !line.contains("Picked up ");
    let version = said.as_deref().unwrap_or_default().lines().find(is_version);
    format!("{}, at {}", version.unwrap_or("an unknown version").trim(), program.display())
}

/// Adds to the toolchain's own messages.
pub(crate) fn say(text: &str) {
    // A closed stderr is no reason to stop a build.
    let _ = io::stderr().write_all(text.as_bytes());
}

fn output_of(command: &mut Command) -> Result<Output, ToolchainError> {
    let output = command.stdin(Stdio::null()).output();
    output.map_err(|cause| ToolchainError::CannotRun { tool: name_of(command), cause })
}

fn name_of(command: &Command) -> String {
    Path::new(command.get_program()).file_name().unwrap_or_default().display().to_string()
}

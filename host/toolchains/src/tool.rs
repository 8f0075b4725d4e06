//! Running a toolchain's programs.

use std::io;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::ToolchainError;

/// Runs a compiler with its messages going straight to stderr, and returns its stdout.
pub(crate) fn run(command: &mut Command) -> Result<String, ToolchainError> {
    let name = PathBuf::from(command.get_program());
    let name = name.file_name().unwrap_or_default().display();
    let output = command.stdin(Stdio::null()).stderr(io::stderr()).output();
    match output {
        Ok(output) if output.status.success() => {
            Ok(String::from_utf8_lossy(&output.stdout).into_owned())
        }
        Ok(_) => Err(ToolchainError::Refused(name.to_string())),
        Err(cause) => Err(ToolchainError::CannotRun { tool: name.to_string(), cause }),
    }
}

/// Whether a program, asked where one of its parts is, names a path that exists.
pub(crate) fn names_existing_path(command: &mut Command) -> bool {
    let answer = command.stdin(Stdio::null()).output();
    answer
        .is_ok_and(|answer| PathBuf::from(String::from_utf8_lossy(&answer.stdout).trim()).exists())
}

//! In place of `linux.rs` on other systems, where isolation is refused before any of this is called.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;

pub const CAN_ISOLATE: bool = false;

pub fn is_root() -> bool {
    false
}

pub fn run_as(_: u32, _: &mut Command) -> io::Error {
    ErrorKind::Unsupported.into()
}

pub fn restrict(_: u64) -> Result<(), Box<dyn Error>> {
    Err(io::Error::from(ErrorKind::Unsupported).into())
}

pub fn kill(_: i32) {}

pub fn link(_: &Path, _: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

//! Links CPython and our C code into the Python runtime, with its standard library inside.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::cpython::{self, NATIVE_PYTHON};
use crate::{runtime, snapshot};

pub const OUTPUT: &str = "guest-sdk/python/runtime.wasm.gz";

const SOURCE: &str = "guest-sdk/python/runtime";
const EMULATED: [&str; 3] =
    ["-lwasi-emulated-signal", "-lwasi-emulated-getpid", "-lwasi-emulated-process-clocks"];

pub fn build(shell: &Shell) -> Result<()> {
    let cpython = cpython::build(shell)?;
    let mut flags: Vec<String> = EMULATED.map(String::from).into();
    flags.extend(cpython.includes.iter().map(|folder| format!("-isystem{}", folder.display())));
    let module = runtime::link(shell, SOURCE, &cpython.archives, &flags, "-O2")?;

    let library = Path::new(runtime::SCRATCH).join("library");
    let standard = cpython.library;
    cmd!(
        shell,
        "{NATIVE_PYTHON} -B {SOURCE}/pack_library.py {library} {standard} {SOURCE}/library
            guest-sdk/python/sutda_host"
    )
    .env("PYTHONHASHSEED", "0")
    .quiet()
    .run()?;
    let library = shell.read_binary_file(library)?;
    let module = snapshot::after_initialising(&module, Some(&library))?;
    let packed = cmd!(shell, "gzip -9 --no-name").quiet().stdin(module).output()?.stdout;
    Ok(shell.write_file(OUTPUT, packed)?)
}

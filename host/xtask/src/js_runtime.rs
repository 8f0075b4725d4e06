//! Compiles QuickJS and our C code into the JavaScript runtime.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{runtime, snapshot};

pub const OUTPUT: &str = "guest-sdk/js/runtime.wasm";

const QUICKJS_FILES: [&str; 3] = ["dtoa.c", "libregexp.c", "libunicode.c"];

pub fn build(shell: &Shell) -> Result<()> {
    let quickjs = patched_quickjs(shell)?;
    let files = QUICKJS_FILES.map(|name| quickjs.join(name));
    let flags = [format!("-isystem{}", quickjs.display())];
    let module = runtime::link(shell, "guest-sdk/js/runtime", &files, &flags, "-O3 --converge")?;
    Ok(shell.write_file(OUTPUT, snapshot::after_initialising(&module, None)?)?)
}

/// A folder with QuickJS's source as we compile it.
pub fn patched_quickjs(shell: &Shell) -> Result<PathBuf> {
    let folder = shell.create_dir("host/xtask/target/quickjs")?;
    let source = crate::crate_folder(shell, "rquickjs-sys")?.join("quickjs");
    for file in shell.read_dir(source)?.iter().filter(|path| path.is_file()) {
        shell.copy_file(file, &folder)?;
    }
    let patch = shell.read_file("guest-sdk/js/runtime/quickjs.patch")?;
    cmd!(shell, "patch --quiet -p1 -d {folder}").quiet().stdin(patch).run()?;
    Ok(folder)
}

//! The steps that every bundled runtime is built by.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use xshell::{Shell, cmd};

use crate::snapshot;

pub const SCRATCH: &str = "host/xtask/target/runtimes";
pub const TARGET: &str = "--target=wasm32-wasi --sysroot=/usr -mbulk-memory -mnontrapping-fptoint \
    -mno-reference-types";

const SHARED_FILES: [&str; 7] = [
    "c/src/host.c",
    "c/src/sutda.c",
    "c/src/sutda_help.c",
    "c/src/numfield.c",
    "c/src/combo.c",
    "script/archive.c",
    "script/memory.c",
];
/// Given a plain -O3, clang would also run wasm-opt, with flags of its own.
const COMPILE: &str = "-std=gnu23 -Xclang -O3 -flto -DNDEBUG -D_GNU_SOURCE -Iguest-sdk/c/include \
    -Iguest-sdk/c/src -Iguest-sdk/script";
/// With the stack first, an overflow that the interpreter misses traps and overwrites nothing.
const LINK: &str = "-nostartfiles -Wl,--lto-O3,--no-entry,--stack-first,--strip-all";
const FEATURES: &str = "--enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext \
    --enable-mutable-globals --enable-multivalue";

/// One optimised module of the C files in `folder`, the C SDK, and the interpreter's `files`.
pub fn link(
    shell: &Shell,
    folder: &str,
    files: &[PathBuf],
    more_flags: &[String],
    optimisation: &str,
) -> Result<Vec<u8>> {
    let mut sources = shell.read_dir(folder)?;
    sources.retain(|path| path.extension().is_some_and(|extension| extension == "c"));
    sources.extend(SHARED_FILES.map(|name| Path::new("guest-sdk").join(name)));
    let linked = shell.create_dir(SCRATCH)?.join("linked.wasm");
    let stack = format!("-Wl,-z,stack-size={}", snapshot::STACK_BYTES);
    let flags = [TARGET, COMPILE, LINK, &stack].into_iter().flat_map(str::split_whitespace);
    cmd!(shell, "clang-19 {flags...} {sources...} {files...} {more_flags...} -o {linked}")
        .quiet()
        .run()
        .context("this needs the C toolchain that `scripts/install-tools` installs")?;

    // It takes minutes, and a change to a runtime's scripts alone leaves the module as it was.
    let hash = Sha256::new_with_prefix(optimisation).chain_update(shell.read_binary_file(&linked)?);
    let optimised = linked.with_file_name(hex::encode(hash.finalize()));
    if !shell.path_exists(&optimised) {
        let flags = [optimisation, FEATURES].into_iter().flat_map(str::split_whitespace);
        cmd!(shell, "wasm-opt {flags...} {linked} -o {optimised}")
            .quiet()
            .run()
            .context("this needs wasm-opt: apt-get install binaryen")?;
    }
    Ok(shell.read_binary_file(optimised)?)
}

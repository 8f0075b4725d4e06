//! Compiles QuickJS and our C code into the JavaScript runtime.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::snapshot;

pub const OUTPUT: &str = "guest-sdk/js/runtime.wasm";

const QUICKJS_FILES: [&str; 3] = ["dtoa.c", "libregexp.c", "libunicode.c"];
const SDK_FILES: [&str; 5] = ["host.c", "sutda.c", "sutda_help.c", "numfield.c", "combo.c"];
const COMPILE: &str = "--target=wasm32-wasi --sysroot=/usr -std=gnu23 -O3 -flto -DNDEBUG \
    -D_GNU_SOURCE -mbulk-memory -mnontrapping-fptoint -mno-reference-types \
    -Iguest-sdk/c/include -Iguest-sdk/c/src";
/// With the stack first, an overflow that QuickJS misses traps and overwrites nothing.
const LINK: &str = "-nostartfiles -Wl,--no-entry,--stack-first,--strip-all";
const OPTIMISE: &str = "-O3 --converge --enable-bulk-memory --enable-nontrapping-float-to-int \
    --enable-sign-ext --enable-mutable-globals --enable-multivalue";

pub fn build(shell: &Shell) -> Result<()> {
    let quickjs = &patched_quickjs(shell)?;
    let mut sources = shell.read_dir("guest-sdk/js/runtime")?;
    sources.retain(|path| path.extension().is_some_and(|extension| extension == "c"));
    sources.extend(QUICKJS_FILES.map(|name| quickjs.join(name)));
    sources.extend(SDK_FILES.map(|name| Path::new("guest-sdk/c/src").join(name)));
    let (linked, optimised) = (quickjs.join("linked.wasm"), quickjs.join("optimised.wasm"));
    let stack = format!("-Wl,-z,stack-size={}", snapshot::STACK_BYTES);
    let flags = COMPILE.split_whitespace().chain(LINK.split_whitespace()).chain([stack.as_str()]);
    cmd!(shell, "clang-19 {flags...} -isystem {quickjs} {sources...} -o {linked}")
        .quiet()
        .run()
        .context("this needs the C toolchain that `scripts/install-tools` installs")?;
    let flags = OPTIMISE.split_whitespace();
    cmd!(shell, "wasm-opt {flags...} {linked} -o {optimised}")
        .quiet()
        .run()
        .context("this needs wasm-opt: apt-get install binaryen")?;

    let runtime = snapshot::after("initialize", &shell.read_binary_file(optimised)?)?;
    Ok(shell.write_file(OUTPUT, runtime)?)
}

/// A folder with QuickJS's source as we compile it.
pub fn patched_quickjs(shell: &Shell) -> Result<PathBuf> {
    let folder = shell.create_dir("host/xtask/target/quickjs")?;
    for file in shell.read_dir(quickjs_source(shell)?)?.iter().filter(|path| path.is_file()) {
        shell.copy_file(file, &folder)?;
    }
    let patch = shell.read_file("guest-sdk/js/runtime/quickjs.patch")?;
    cmd!(shell, "patch --quiet -p1 -d {folder}").quiet().stdin(patch).run()?;
    Ok(folder)
}

/// The folder of QuickJS's source, as locked by this crate's `Cargo.lock`.
fn quickjs_source(shell: &Shell) -> Result<PathBuf> {
    let metadata = crate::metadata(shell, "host/xtask/Cargo.toml")?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages.find(|package| package["name"] == "rquickjs-sys");
    let manifest = package.and_then(|package| package["manifest_path"].as_str());
    Ok(Path::new(manifest.context("cargo does not list rquickjs-sys")?).with_file_name("quickjs"))
}

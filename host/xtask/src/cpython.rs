//! Compiles CPython and the C libraries that it needs into archives for WebAssembly.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use xshell::{Shell, cmd};

use crate::runtime::TARGET;

const VERSION: &str = "3.13.5";
const SOURCE_SHA256: &str = "93e583f243454e6e9e4588ca2c2662206ad961659863277afcdb96801647d640";
/// A Python of the same minor version for this machine, which writes the bytecode.
pub const NATIVE_PYTHON: &str = "python3.13";
const FOLDER: &str = "host/xtask/target/cpython";

const COMPILE: &str = "-O3 -DNDEBUG";
/// pymalloc and a plain switch both cost less fuel than what they replace.
const CONFIGURE: &str = "--host=wasm32-wasi --prefix=/ --disable-test-modules --with-pymalloc \
    --without-mimalloc --without-computed-gotos --without-system-libmpdec --with-pkg-config=no";
/// Debian's C library for WASI has no pthread.h, and configure cannot see CPython's stand-in for it.
const ANSWERS: [(&str, &str); 2] =
    [("ac_cv_have_pthread_t", "yes"), ("ac_cv_sizeof_pthread_t", "4")];
const ZLIB_FILES: &str =
    "adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil";
const ARCHIVES: [&str; 4] = [
    "libpython3.13.a",
    "Modules/_decimal/libmpdec/libmpdec.a",
    "Modules/_hacl/libHacl_Hash_SHA2.a",
    "Modules/expat/libexpat.a",
];

pub struct Cpython {
    /// The standard library's source.
    pub library: PathBuf,
    pub includes: Vec<PathBuf>,
    pub archives: Vec<PathBuf>,
}

/// It takes some minutes, so the result is kept until this file changes.
pub fn build(shell: &Shell) -> Result<Cpython> {
    let folder = shell.current_dir().join(FOLDER);
    let (source, built) = (folder.join(format!("Python-{VERSION}")), folder.join("built"));
    let (stamp, recipe) = (folder.join("recipe"), include_str!("cpython.rs"));
    if shell.read_file(&stamp).ok().as_deref() != Some(recipe) {
        shell.remove_path(&folder)?;
        shell.create_dir(&built)?;
        let archive = source_archive(shell)?;
        cmd!(shell, "tar -xf {archive} -C {folder}").run()?;
        raise_recursion_limit(shell, &source)?;
        let zlib = crate::crate_folder(shell, "libz-sys")?.join("src/zlib");
        let _within = shell.push_dir(&built);
        build_zlib(shell, shell.read_dir(zlib)?)?;
        build_interpreter(shell)?;
        shell.write_file(stamp, recipe)?;
    }
    Ok(Cpython {
        library: source.join("Lib"),
        includes: vec![source.join("Include"), built.join("zlib"), built.clone()],
        archives: ARCHIVES.iter().chain(&["zlib/libz.a"]).map(|name| built.join(name)).collect(),
    })
}

fn source_archive(shell: &Shell) -> Result<PathBuf> {
    let name = format!("Python-{VERSION}.tar.xz");
    let path = PathBuf::from(shell.var_os("CPYTHON_SOURCE").with_context(|| {
        format!("download {name}, CPython's source release, and set CPYTHON_SOURCE to its path")
    })?);
    let hash = hex::encode(Sha256::digest(shell.read_binary_file(&path)?));
    ensure!(hash == SOURCE_SHA256, "{} is not {name}: its SHA-256 differs", path.display());
    Ok(path)
}

/// To what it is on Linux, so that a cached recursive function goes as deep as it does there.
fn raise_recursion_limit(shell: &Shell, source: &Path) -> Result<()> {
    let header = source.join("Include/cpython/pystate.h");
    let (text, for_wasi) = (shell.read_file(&header)?, "Py_C_RECURSION_LIMIT 5000");
    ensure!(text.contains(for_wasi), "{} no longer has {for_wasi}", header.display());
    Ok(shell.write_file(header, text.replace(for_wasi, "Py_C_RECURSION_LIMIT 10000"))?)
}

fn build_zlib(shell: &Shell, files: Vec<PathBuf>) -> Result<()> {
    let _within = shell.push_dir(shell.create_dir("zlib")?);
    for file in files.iter().filter(|path| path.is_file()) {
        shell.copy_file(file, ".")?;
    }
    let named = |end| ZLIB_FILES.split(' ').map(move |name| format!("{name}.{end}"));
    let flags = TARGET.split_whitespace().chain(COMPILE.split_whitespace());
    let (sources, objects) = (named("c"), named("o"));
    cmd!(shell, "clang-19 {flags...} -c {sources...}").quiet().run()?;
    Ok(cmd!(shell, "llvm-ar-19 rcs libz.a {objects...}").quiet().run()?)
}

/// Paths stay relative, so that none of this machine's is compiled in.
fn build_interpreter(shell: &Shell) -> Result<()> {
    let source = format!("../Python-{VERSION}");
    let machine = cmd!(shell, "sh {source}/config.guess").quiet().read()?;
    let options = CONFIGURE.split_whitespace();
    cmd!(
        shell,
        "sh {source}/configure -q --build={machine} --with-build-python={NATIVE_PYTHON} {options...}"
    )
    .env("CONFIG_SITE", format!("{source}/Tools/wasm/config.site-wasm32-wasi"))
    .envs([("CC", &*format!("clang-19 {TARGET}")), ("OPT", COMPILE)])
    .env("AR", "llvm-ar-19")
    .envs([("ZLIB_CFLAGS", "-Izlib"), ("ZLIB_LIBS", "zlib/libz.a")])
    .envs(ANSWERS)
    .run()
    .with_context(|| format!("this needs {NATIVE_PYTHON} and what `scripts/install-tools` installs"))?;
    let jobs = std::thread::available_parallelism()?.to_string();
    Ok(cmd!(shell, "make -s -j{jobs} {ARCHIVES...}").env("SOURCE_DATE_EPOCH", "0").run()?)
}

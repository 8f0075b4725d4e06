//! The committed build products, which let the host build with cargo and a C compiler alone.
//!
//! Builds differ between machines, so staleness goes by a hash of the inputs, kept in `embed.lock`.
//! The outputs are hashed too, which catches one that was edited or left out of a commit.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use xshell::{Shell, cmd};

use crate::{js_runtime, python_runtime};

const LOCK: &str = "host/xtask/embed.lock";

struct Product {
    name: &'static str,
    /// Git pathspecs.
    inputs: &'static [&'static str],
    outputs: &'static [&'static str],
    build: fn(&Shell) -> Result<()>,
}

/// In the order of building: a later product may use an earlier one.
const PRODUCTS: &[Product] = &[
    Product {
        name: "python-runtime",
        inputs: &[
            "guest-sdk/python/runtime/",
            "guest-sdk/python/sutda_host/",
            "guest-sdk/script/*.[ch]",
            "guest-sdk/c/include/*.h",
            "guest-sdk/c/src/*.[ch]",
            "host/xtask/src/cpython.rs",
            "host/xtask/src/python_runtime.rs",
            "host/xtask/src/runtime.rs",
            "host/xtask/src/snapshot.rs",
        ],
        outputs: &[python_runtime::OUTPUT],
        build: python_runtime::build,
    },
    Product {
        name: "javascript-runtime",
        inputs: &[
            "guest-sdk/script/*.[ch]",
            "guest-sdk/js/runtime/",
            "guest-sdk/c/include/*.h",
            "guest-sdk/c/src/*.[ch]",
            "host/xtask/Cargo.toml",
            "host/xtask/src/js_runtime.rs",
            "host/xtask/src/runtime.rs",
            "host/xtask/src/snapshot.rs",
        ],
        outputs: &[js_runtime::OUTPUT],
        build: js_runtime::build,
    },
    Product {
        name: "built-in-bots",
        inputs: &["bots/*/built-in/*", ":!bots/*.wasm"],
        outputs: &["bots/*/built-in/*.wasm"],
        build: built_in_bots,
    },
    Product {
        name: "web-page",
        inputs: &[
            "guest-sdk/c/starters/",
            "guest-sdk/go/starters/",
            "guest-sdk/java/starters/",
            "guest-sdk/rust/starters/",
            "guest-sdk/js/starters/",
            "guest-sdk/js/types/",
            "guest-sdk/python/starters/",
            "guest-sdk/python/sutda_host/",
            ":(glob)host/arena/web/*.js",
            "host/arena/web/src/",
            "host/arena/web/tsconfig.json",
            "package-lock.json",
        ],
        outputs: &["host/arena/web/dist/"],
        build: web_page,
    },
];

pub fn check(shell: &Shell) -> Result<()> {
    let locked = read_lock(shell);
    let mut stale = Vec::new();
    for product in PRODUCTS {
        if locked.get(product.name) != Some(&product.hashes(shell)?) {
            stale.push(product.name);
        }
    }
    ensure!(stale.is_empty(), "stale: {}; run `cargo xtask embed` and commit", stale.join(", "));
    Ok(())
}

pub fn rebuild(shell: &Shell, force: bool) -> Result<()> {
    let mut locked = read_lock(shell);
    for product in PRODUCTS {
        if force || locked.get(product.name) != Some(&product.hashes(shell)?) {
            eprintln!("building {}", product.name);
            (product.build)(shell).with_context(|| format!("cannot build {}", product.name))?;
            locked.insert(product.name.to_owned(), product.hashes(shell)?);
            let lines = locked.iter().map(|(name, hashes)| format!("{name} {hashes}\n"));
            shell.write_file(LOCK, lines.collect::<String>())?;
        }
    }
    Ok(())
}

fn read_lock(shell: &Shell) -> BTreeMap<String, String> {
    let text = shell.read_file(LOCK).unwrap_or_default();
    let entries = text.lines().filter_map(|line| line.split_once(' '));
    entries.map(|(name, hashes)| (name.to_owned(), hashes.to_owned())).collect()
}

impl Product {
    fn hashes(&self, shell: &Shell) -> Result<String> {
        Ok(format!("inputs={} outputs={}", hash(shell, self.inputs)?, hash(shell, self.outputs)?))
    }
}

fn files(shell: &Shell, pathspecs: &[&str]) -> Result<Vec<String>> {
    let listing =
        cmd!(shell, "git ls-files --cached --others --exclude-standard -- {pathspecs...}");
    let listing = listing.quiet().read()?;
    let mut files: Vec<_> =
        listing.lines().filter(|file| shell.path_exists(file)).map(String::from).collect();
    files.sort();
    Ok(files)
}

fn hash(shell: &Shell, pathspecs: &[&str]) -> Result<String> {
    let mut hash = Sha256::new();
    for file in files(shell, pathspecs)? {
        hash.update(&file);
        hash.update(Sha256::digest(shell.read_binary_file(&file)?));
    }
    Ok(hex::encode(&hash.finalize()[..16]))
}

/// Records and runs know a built-in by its hash, so only one that has no `.wasm` yet is written.
fn built_in_bots(shell: &Shell) -> Result<()> {
    // Panic messages would otherwise hold this machine's paths.
    let home = std::env::var("CARGO_HOME")
        .or_else(|_| std::env::var("HOME").map(|home| format!("{home}/.cargo")))?;
    let registries = shell.read_dir(format!("{home}/registry/src"))?;
    let prefixes = registries.into_iter().chain([shell.current_dir()]);
    let flags: Vec<_> =
        prefixes.map(|prefix| format!("--remap-path-prefix={}=.", prefix.display())).collect();
    cmd!(
        shell,
        "cargo build --locked --release --examples --target wasm32-wasip2
            --manifest-path bots/Cargo.toml --target-dir bots/target"
    )
    .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
    .run()?;
    for source in files(shell, &[":(glob)bots/*/built-in/*.rs"])? {
        let source = std::path::Path::new(&source);
        let built = source.with_extension("wasm");
        if shell.path_exists(&built) {
            eprintln!("keeping {}; delete it first if it is not yet released", built.display());
            continue;
        }
        let name = built.file_name().context("a file has a name")?.display();
        shell.copy_file(format!("bots/target/wasm32-wasip2/release/examples/{name}"), &built)?;
    }
    Ok(())
}

fn web_page(shell: &Shell) -> Result<()> {
    cmd!(shell, "npm ci --silent").run()?;
    Ok(cmd!(shell, "node host/arena/web/bundle.js").run()?)
}

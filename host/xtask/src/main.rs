//! Chores that cargo alone cannot do. Run them as `cargo xtask CHORE`.

mod cpython;
mod dist;
mod embed;
mod js_runtime;
mod python_runtime;
mod runtime;
mod snapshot;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Rebuild the committed files that the binary embeds, if their inputs have changed
    Embed {
        /// Rebuild nothing, and fail if anything is stale
        #[arg(long, conflicts_with = "force")]
        check: bool,
        /// Rebuild everything
        #[arg(long)]
        force: bool,
    },
    /// Compute the built-in solver's table; `embed` then puts it into the bot
    Solve,
    /// Print where QuickJS's patched source is, for an editor or a linter
    QuickjsFolder,
    /// Build the release archive in dist/
    Dist,
    /// Measure the product against a bare wasmtime loop and bots that talk over pipes
    Bench {
        /// Run only these parts: speed, python, duplicate, storage, worst, languages, kernels, twins, workers, ladder, load
        parts: Vec<String>,
    },
}

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?);
    match Chore::parse() {
        Chore::Embed { check: true, .. } => embed::check(&shell),
        Chore::Embed { force, .. } => embed::rebuild(&shell, force),
        Chore::Solve => {
            let table = "bots/sutda/built-in/solver.table";
            Ok(cmd!(shell, "cargo run --locked --release -p sutda-solver -- {table}").run()?)
        }
        Chore::QuickjsFolder => {
            println!("{}", js_runtime::patched_quickjs(&shell)?.display());
            Ok(())
        }
        Chore::Dist => dist::build(&shell),
        Chore::Bench { parts } => {
            Ok(cmd!(shell, "cargo bench --locked --workspace --bench arena -- {parts...}").run()?)
        }
    }
}

/// What `cargo metadata` says about the workspace of `manifest`.
fn metadata(shell: &Shell, manifest: &str) -> Result<serde_json::Value> {
    let json = cmd!(shell, "cargo metadata --locked --format-version 1 --manifest-path {manifest}");
    Ok(serde_json::from_str(&json.quiet().read()?)?)
}

/// The source of a crate that this one's `Cargo.lock` locks.
fn crate_folder(shell: &Shell, name: &str) -> Result<PathBuf> {
    let metadata = metadata(shell, "host/xtask/Cargo.toml")?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages.find(|package| package["name"] == name);
    let manifest = package.and_then(|package| package["manifest_path"].as_str());
    Ok(Path::new(manifest.with_context(|| format!("cargo does not list {name}"))?)
        .with_file_name(""))
}

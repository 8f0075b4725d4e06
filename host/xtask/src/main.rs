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
    /// Compute a Sutda bot's table; `embed` then puts a built-in's into the bot
    Solve {
        #[arg(default_value = "solver", value_parser = ["solver", "champion", "exploiter"])]
        bot: String,
    },
    /// Print where QuickJS's patched source is, for an editor or a linter
    QuickjsFolder,
    /// Build the release archive and the Python wheel in dist/, and print their paths
    Dist {
        /// Such as x86_64-unknown-linux-gnu, x86_64-pc-windows-gnu or aarch64-apple-darwin. Without it,
        /// they are for this machine, and on Linux need a C library as new as this machine's
        #[arg(long, value_name = "T")]
        target: Option<String>,
    },
    /// Measure the product against a bare wasmtime loop and bots that talk over pipes
    Bench {
        /// Run only these parts: speed, python, duplicate, storage, worst, languages, kernels, twins, class, large-class, workers, ladder, load
        parts: Vec<String>,
    },
}

fn main() -> Result<()> {
    forget_own_package();
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?);
    match Chore::parse() {
        Chore::Embed { check: true, .. } => embed::check(&shell),
        Chore::Embed { force, .. } => embed::rebuild(&shell, force),
        Chore::Solve { bot } => {
            let table = match bot.as_str() {
                "exploiter" => "bots/sutda/exploiter/chances.table".to_owned(),
                built_in => format!("bots/sutda/built-in/{built_in}.table"),
            };
            Ok(cmd!(shell, "cargo run --locked --release -p sutda-solver -- {bot} {table}")
                .run()?)
        }
        Chore::QuickjsFolder => {
            println!("{}", js_runtime::patched_quickjs(&shell)?.display());
            Ok(())
        }
        Chore::Dist { target } => dist::build(&shell, target.as_deref()),
        Chore::Bench { parts } => bench(&shell, &parts),
    }
}

/// `cargo run` describes this package in variables. ring's build script watches them, so passing them on
/// would make cargo build it, and all that uses it, again.
fn forget_own_package() {
    let names = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    for name in names.filter(|it| it.starts_with("CARGO_PKG_") || it.starts_with("CARGO_MANIFEST_"))
    {
        // SAFETY: `main` calls this before any other thread exists.
        unsafe { std::env::remove_var(name) };
    }
}

/// It measures the release build, which the benchmark's own profile would replace.
fn bench(shell: &Shell, parts: &[String]) -> Result<()> {
    cmd!(shell, "cargo build --locked --release --workspace").run()?;
    let scratch = shell.create_temp_dir()?;
    shell.copy_file(
        target_folder(&metadata(shell, "Cargo.toml")?)?.join("release/sutda-host"),
        scratch.path(),
    )?;
    let product =
        shell.var_os("SUTDA_HOST_BIN").map_or(scratch.path().join("sutda-host"), PathBuf::from);
    let bench = cmd!(shell, "cargo bench --locked --workspace --bench arena -- {parts...}");
    Ok(bench.env("SUTDA_HOST_BIN", product).run()?)
}

fn target_folder(metadata: &serde_json::Value) -> Result<&Path> {
    metadata["target_directory"].as_str().map(Path::new).context("cargo names no target folder")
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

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
    /// Build the release archive in dist/
    Dist,
    /// Measure the product against a bare wasmtime loop and bots that talk over pipes
    Bench {
        /// Run only these parts: speed, python, duplicate, storage, worst, languages, kernels, twins, class, large-class, workers, ladder, load
        parts: Vec<String>,
    },
}

fn main() -> Result<()> {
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

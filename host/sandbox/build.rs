//! Lists the built-in bots, so that adding one takes only its files in `bots/GAME/built-in/`, and
//! reads wasmtime's version, so that it is written in one place.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn sorted_entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn pinned_wasmtime(manifest: &str) -> Option<&str> {
    manifest.split_once("\nwasmtime = { version = \"=")?.1.split('"').next()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let workspace = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    println!("cargo::rerun-if-changed={}", workspace.join("Cargo.toml").display());
    let manifest = fs::read_to_string(workspace.join("Cargo.toml"))?;
    let version = pinned_wasmtime(&manifest).ok_or("Cargo.toml must pin wasmtime with `=`")?;
    println!("cargo::rustc-env=WASMTIME_VERSION={version}");

    let bots = workspace.join("bots");
    let mut list = String::from("&[");
    for game in sorted_entries(&bots).iter().filter(|game| game.join("built-in").is_dir()) {
        println!("cargo::rerun-if-changed={}", game.join("built-in").display());
        for wasm in sorted_entries(&game.join("built-in")) {
            if wasm.extension().is_some_and(|extension| extension == "wasm") {
                let source = fs::read_to_string(wasm.with_extension("rs"))?;
                let about = source.lines().next().unwrap_or_default().trim_start_matches("//! ");
                let (game, name) = (game.file_name(), wasm.file_stem());
                let (game, name) = (game.unwrap_or_default(), name.unwrap_or_default());
                let file_name = wasm.file_name().unwrap_or_default();
                write!(
                    list,
                    "({game:?}, BuiltIn {{ name: {name:?}, about: {about:?}, file_name: {file_name:?}, \
                     bytes: include_bytes!({wasm:?}) }}),"
                )?;
            }
        }
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("built_ins.rs"), list + "]")?;
    Ok(())
}

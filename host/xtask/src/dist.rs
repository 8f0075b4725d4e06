//! Packs the binary with its licences, docs and sample bots.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const PACKED: [&str; 7] =
    ["README.md", "LICENSE-APACHE", "LICENSE-MIT", "NOTICES.md", "docs", "wit", "bots/*/*"];

pub fn build(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo build --locked --release --workspace").run()?;
    let metadata = crate::metadata(shell, "Cargo.toml")?;
    let target = metadata["target_directory"].as_str().context("cargo names no target folder")?;
    let binary = Path::new(target).join("release/sutda-host");
    let version = cmd!(shell, "{binary} --version").quiet().read()?.replace(' ', "-");
    let name = format!("{version}-{}-{}", std::env::consts::ARCH, std::env::consts::OS);

    let scratch = shell.create_temp_dir()?;
    let folder = shell.create_dir(scratch.path().join(&name))?;
    shell.copy_file(binary, &folder)?;
    for file in cmd!(shell, "git ls-files -- {PACKED...}").quiet().read()?.lines() {
        shell.write_file(folder.join(file), shell.read_binary_file(file)?)?;
    }
    shell.write_file(folder.join("CRATE-LICENSES.txt"), crate_licences(shell, &metadata)?)?;

    let archive = shell.create_dir("dist")?.join(format!("{name}.tar.gz"));
    let parent = scratch.path();
    cmd!(shell, "tar -czf {archive} -C {parent} {name}").quiet().run()?;
    println!("{}", archive.display());
    Ok(())
}

/// The licence files of every crate that the workspace depends on.
fn crate_licences(shell: &Shell, metadata: &serde_json::Value) -> Result<String> {
    let mut text = String::new();
    let packages = metadata["packages"].as_array().into_iter().flatten();
    for package in packages.filter(|package| !package["source"].is_null()) {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        writeln!(text, "==== {} {} ({})\n", field("name"), field("version"), field("license"))?;
        let folder = Path::new(field("manifest_path")).parent().context("a crate has a folder")?;
        for file in shell.read_dir(folder)?.iter().filter(|path| path.is_file()) {
            let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
            if ["LICEN", "COPYING", "NOTICE"].iter().any(|start| name.starts_with(start)) {
                writeln!(text, "{}", String::from_utf8_lossy(&shell.read_binary_file(file)?))?;
            }
        }
    }
    Ok(text)
}

//! Packs the binary twice: in an archive with its docs and sample bots, and in a wheel with the Python SDK.

mod archive;
mod target;
mod wheel;

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use self::archive::PackedFile;
use self::target::{System, Target};
use self::wheel::Package;

const LICENCES: [&str; 3] = ["LICENSE-APACHE", "LICENSE-MIT", "NOTICES.md"];
const MANUAL: [&str; 5] = ["README.md", "docs", "games", "wit", "bots/*/*"];

pub fn build(shell: &Shell, triple: Option<&str>) -> Result<()> {
    let target = Target::named(shell, triple)?;
    let metadata = crate::metadata(shell, "Cargo.toml")?;
    let package = Package::root_of(&metadata)?;
    let binary = target.build(shell, crate::target_folder(&metadata)?)?;
    let program = PackedFile {
        is_program: true,
        ..PackedFile::new(target.program(), shell.read_binary_file(binary)?)
    };
    let mut licences = committed(shell, ".", &LICENCES)?;
    licences.push(PackedFile::new("CRATE-LICENSES.txt", crate_licences(shell, &metadata)?));

    let folder = shell.create_dir("dist")?;
    let name = format!("{}-{}-{}", package.name, package.version, target.label());
    let manual = committed(shell, ".", &MANUAL)?;
    let files = [&program].into_iter().chain(&licences).chain(&manual);
    let files: Vec<_> = files.map(|file| file.under(&name)).collect();
    let archive = match target.system {
        System::Windows => (format!("{name}.zip"), archive::zip(&files)?),
        System::Linux | System::MacOs => (format!("{name}.tar.gz"), archive::tar_gz(&files)?),
    };
    let sdk = committed(shell, "guest-sdk/python", &["sutda_host"])?;
    let wheel = package.wheel(&target.wheel_platform(shell)?, &program, sdk, &licences)?;
    // Scripts take the last line for the archive.
    for (name, bytes) in [wheel, archive] {
        shell.write_file(folder.join(&name), bytes)?;
        println!("{}", folder.join(name).display());
    }
    Ok(())
}

/// Only what git tracks, so that nothing else that lies in the checkout is shipped.
fn committed(shell: &Shell, folder: &str, patterns: &[&str]) -> Result<Vec<PackedFile>> {
    let _in_folder = shell.push_dir(folder);
    let paths = cmd!(shell, "git ls-files -- {patterns...}").quiet().read()?;
    paths.lines().map(|path| Ok(PackedFile::new(path, shell.read_binary_file(path)?))).collect()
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

//! The system that a release is for, and how it is built.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use xshell::{Shell, cmd};

/// The oldest that Rust supports. It is CentOS 7's, from 2014.
const OLD_GLIBC: &str = "2.17";
/// The first release for Apple's own processors.
const OLDEST_MACOS: &str = "11.0";
const KNOWN: &str = "x86_64 or aarch64, followed by -unknown-linux-gnu, -pc-windows-msvc or \
                     -apple-darwin, and x86_64-pc-windows-gnu";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum System {
    Linux,
    MacOs,
    Windows,
}

pub struct Target {
    pub system: System,
    is_arm: bool,
    /// `None` for this machine's usual build, which the tests may have made already.
    triple: Option<String>,
}

impl Target {
    pub fn named(shell: &Shell, triple: Option<&str>) -> Result<Target> {
        let own = cmd!(shell, "rustc --print host-tuple").quiet().read()?;
        let name = triple.unwrap_or(&own);
        let (system, is_arm) = match name.split_once('-') {
            Some((processor @ ("x86_64" | "aarch64"), "unknown-linux-gnu")) => {
                (System::Linux, processor == "aarch64")
            }
            Some((processor @ ("x86_64" | "aarch64"), "apple-darwin")) => {
                (System::MacOs, processor == "aarch64")
            }
            Some(("x86_64", "pc-windows-gnu" | "pc-windows-msvc")) => (System::Windows, false),
            Some(("aarch64", "pc-windows-msvc")) => (System::Windows, true),
            _ => bail!("no release can be built for {name}; the targets are {KNOWN}"),
        };
        ensure!(
            system != System::MacOs || cfg!(target_os = "macos"),
            "{name} needs Apple's SDK, so run this on a Mac"
        );
        ensure!(
            !name.ends_with("msvc") || cfg!(windows),
            "{name} needs Microsoft's tools; run this on Windows, or use x86_64-pc-windows-gnu"
        );
        // The usual build of Windows needs a library that other machines may lack.
        let is_usual = triple.is_none() && system != System::Windows;
        Ok(Target { system, is_arm, triple: (!is_usual).then(|| name.to_owned()) })
    }

    pub fn program(&self) -> &'static str {
        if self.system == System::Windows { "sutda-host.exe" } else { "sutda-host" }
    }

    /// For the archive's name.
    pub fn label(&self) -> String {
        let system = match self.system {
            System::Linux => "linux",
            System::MacOs => "macos",
            System::Windows => "windows",
        };
        format!("{}-{system}", self.processor())
    }

    /// The tag by which pip refuses a wheel that would not run.
    pub fn wheel_platform(&self, shell: &Shell) -> Result<String> {
        let platform = match (self.system, self.is_arm) {
            (System::Linux, _) if self.triple.is_some() => {
                // Before 20.3, pip knows only the second name.
                format!("manylinux_{OLD_GLIBC}_{0} manylinux2014_{0}", self.processor())
            }
            (System::Linux, _) => {
                let own = cmd!(shell, "getconf GNU_LIBC_VERSION").quiet().read()?;
                format!("manylinux_{}_{}", own.trim_start_matches("glibc "), self.processor())
            }
            (System::MacOs, true) => format!("macosx_{OLDEST_MACOS}_arm64"),
            (System::MacOs, false) => format!("macosx_{OLDEST_MACOS}_x86_64"),
            (System::Windows, true) => "win_arm64".to_owned(),
            (System::Windows, false) => "win_amd64".to_owned(),
        };
        Ok(platform.replace('.', "_").replace(' ', "."))
    }

    /// Returns the path of the program, which is under cargo's `output` folder.
    pub fn build(&self, shell: &Shell, output: &Path) -> Result<PathBuf> {
        let _macos = (self.system == System::MacOs)
            .then(|| shell.push_env("MACOSX_DEPLOYMENT_TARGET", OLDEST_MACOS));
        let Some(triple) = &self.triple else {
            cmd!(shell, "cargo build --locked --release --workspace").run()?;
            return Ok(output.join("release").join(self.program()));
        };
        let library =
            cmd!(shell, "rustc --print target-libdir --target {triple}").quiet().read()?;
        ensure!(
            shell.path_exists(library),
            "Rust lacks that target: run `rustup target add {triple}`"
        );
        let flags = ["--locked", "--release", "--workspace", "--bin", "sutda-host", "--target"];
        if self.system == System::Linux {
            // Zig's C compiler can link against any release of glibc, for any processor.
            let _path = shell.push_env("PATH", path_with_venv(shell)?);
            require(shell, "cargo-zigbuild", "pip install -r scripts/requirements-dist.txt")?;
            cmd!(shell, "cargo-zigbuild zigbuild {flags...} {triple}.{OLD_GLIBC}").run()?;
        } else {
            let mut build = cmd!(shell, "cargo build {flags...} {triple}");
            if triple.ends_with("msvc") {
                // Otherwise it would need the Visual C++ runtime, which Windows comes without.
                build = build.env("RUSTFLAGS", "-Ctarget-feature=+crt-static");
            } else if triple.ends_with("gnu") && !cfg!(windows) {
                require(
                    shell,
                    "x86_64-w64-mingw32-gcc",
                    "sudo apt-get install gcc-mingw-w64-x86-64",
                )?;
            }
            build.run()?;
        }
        Ok(output.join(triple).join("release").join(self.program()))
    }

    fn processor(&self) -> &'static str {
        if self.is_arm { "aarch64" } else { "x86_64" }
    }
}

fn require(shell: &Shell, tool: &str, command: &str) -> Result<()> {
    let asked = cmd!(shell, "{tool} --version").quiet().ignore_stdout().run();
    asked.ok().with_context(|| format!("{tool} is missing. Install it with:\n{command}"))
}

fn path_with_venv(shell: &Shell) -> Result<std::ffi::OsString> {
    let path = env::var_os("PATH").unwrap_or_default();
    let venv = shell.current_dir().join(".venv/bin");
    Ok(env::join_paths([venv].into_iter().chain(env::split_paths(&path)))?)
}

//! clang for WebAssembly, which builds C and C++, and Java once that is C.

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::Command;

use sutda_system::shell::PerSystem;

use crate::isolation::Toolchain;
use crate::{STACK_BYTES, ToolchainError, install, tool};

const VERSIONS: std::ops::RangeInclusive<u32> = 17..=24;
const SDK_VARIABLE: &str = "WASI_SDK_PATH";
const SYSROOT_VARIABLE: &str = "WASI_SYSROOT";
/// Whether [`install::CLANG`] puts the WASI SDK in the home folder.
const HAS_SDK_AT_HOME: PerSystem<bool> = PerSystem { linux: false, macos: true, windows: true };
/// Apple's cannot build WebAssembly, and running it may open an installer.
const USELESS_CLANG: PerSystem<Option<&str>> =
    PerSystem { linux: None, macos: Some("/usr/bin/clang"), windows: None };

pub(crate) struct Clang {
    program: PathBuf,
    flags: Vec<String>,
    has_cpp: bool,
}

impl Clang {
    pub fn find(needs_cpp: bool) -> Result<Clang, ToolchainError> {
        let what = "clang with a WASI sysroot (or the WASI SDK, named by WASI_SDK_PATH)";
        let found = Clang::installed(needs_cpp).find(Clang::is_whole);
        found.ok_or(ToolchainError::MissingTool { what, command: install::CLANG })
    }

    /// One that compiles `longjmp` as guest-sdk/java/runtime expects.
    pub fn find_with_longjmp() -> Result<Clang, ToolchainError> {
        let what = "clang 19 or later with a WASI sysroot, which Java bots need too,";
        let found = Clang::installed(false).find(|it| it.release() >= Some(19) && it.is_whole());
        found.ok_or(ToolchainError::MissingTool { what, command: install::CLANG })
    }

    fn installed(needs_cpp: bool) -> impl Iterator<Item = Clang> {
        let clang = move |program, flags| Clang { program, flags, has_cpp: needs_cpp };
        let in_sdk = move |sdk: PathBuf| {
            clang(sdk.join("bin").join("clang"), vec!["--target=wasm32-wasip1".into()])
        };
        let sdk = env::var_os(SDK_VARIABLE).map_or("/opt/wasi-sdk".into(), PathBuf::from);
        let own_sdk = env::home_dir().filter(|_| HAS_SDK_AT_HOME.here());
        let sdks = [sdk].into_iter().chain(own_sdk.map(|home| home.join("wasi-sdk")));
        let sysroot = env::var(SYSROOT_VARIABLE).unwrap_or_else(|_| "/usr".to_owned());
        let names =
            VERSIONS.rev().map(|version| format!("clang-{version}")).chain(["clang".into()]);
        let programs = names.filter_map(|name| which::which(name).ok());
        let is_useful = |program: &PathBuf| USELESS_CLANG.here().is_none_or(|it| program != it);
        let installed = programs.filter(is_useful).flat_map(move |program| {
            ["wasm32-wasi", "wasm32-wasip1"].map(|target| {
                let flags = vec![format!("--target={target}"), format!("--sysroot={sysroot}")];
                clang(program.clone(), flags)
            })
        });
        sdks.map(in_sdk).chain(installed)
    }

    /// What an isolated build needs in order to find this clang again.
    pub fn toolchain(&self) -> Result<Toolchain, ToolchainError> {
        let mut toolchain = Toolchain::default();
        toolchain.add_program(&self.program, "--version")?;
        for variable in [SDK_VARIABLE, SYSROOT_VARIABLE] {
            if let Some(folder) = env::var_os(variable) {
                toolchain.add_prefix(folder.as_ref());
                toolchain.name_folder(variable, folder.as_ref());
            }
        }
        Ok(toolchain)
    }

    pub fn describe(&self) -> String {
        tool::describe(&self.program, "--version")
    }

    fn release(&self) -> Option<u32> {
        let version = tool::capture(self.command().arg("-dumpversion")).ok()?.messages;
        version.split('.').next()?.parse().ok()
    }

    /// Whether it can link an empty program, which takes the linker and every library.
    fn is_whole(&self) -> bool {
        // A folder, since on Windows the linker cannot replace a file that we hold open.
        let Ok(scratch) = tempfile::tempdir() else { return false };
        let output = scratch.path().join("empty.wasm");
        let linked = tool::capture(self.linker().args(["-xc", "-", "-o"]).arg(output));
        linked.is_ok_and(|linked| linked.succeeded)
    }

    pub fn compiler(&self) -> Command {
        let mut command = self.command();
        command.args(["-O2", "-mbulk-memory", "-mnontrapping-fptoint"]);
        command.arg("-D_WASI_EMULATED_PROCESS_CLOCKS");
        command
    }

    pub fn linker(&self) -> Command {
        let mut command = self.command();
        command.args(self.has_cpp.then_some("--driver-mode=g++"));
        command.args(["-mexec-model=reactor", "-lwasi-emulated-process-clocks"]);
        // With the stack first, running off it traps and overwrites nothing. Names stay, for backtraces.
        command.arg(format!("-Wl,--stack-first,-z,stack-size={STACK_BYTES},--strip-debug"));
        command
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.flags);
        // Its messages pass through a pipe, where it would leave colour out.
        let wants_colour = io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none();
        command.args(wants_colour.then_some("-fcolor-diagnostics"));
        command
    }
}

//! C and C++, built by clang with a WASI sysroot.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use include_dir::{Dir, include_dir};
use sutda_rules::GameInfo;

use super::{Language, is_of_another_game};
use crate::files::Files;
use crate::source::files_in;
use crate::{Source, ToolchainError, at, tool};

static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/c/starters");
static HEADERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/c/include");
static GLUE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/c/src");

const CLANG_VERSIONS: std::ops::RangeInclusive<u32> = 17..=24;
const CPP_STANDARD: &str = "-std=gnu++2b";
const COMPILE: [&str; 5] =
    ["-O2", "-Wall", "-mbulk-memory", "-mnontrapping-fptoint", "-D_WASI_EMULATED_PROCESS_CLOCKS"];
/// With the stack first, running off it traps and overwrites nothing. Names stay, for backtraces.
const LINK: [&str; 3] = [
    "-mexec-model=reactor",
    "-Wl,--stack-first,-z,stack-size=1048576,--strip-debug",
    "-lwasi-emulated-process-clocks",
];

pub(super) const C: Language = Language {
    name: "c",
    title: "C",
    extensions: &["c"],
    main_file: "bot.c",
    starters: &STARTERS,
    add_sdk: |files, game| {
        files.add("compile_flags.txt", "-Isdk\n");
        files.add_all("sdk", &HEADERS, &|path| {
            !is_of_another_game(path, game) && !is_cpp_header(path)
        });
    },
    build: Some(build),
};

pub(super) const CPP: Language = Language {
    name: "cpp",
    title: "C++",
    extensions: &["cpp", "cc", "cxx"],
    main_file: "bot.cpp",
    starters: &STARTERS,
    add_sdk: |files, game| {
        files.add("compile_flags.txt", format!("-xc++\n{CPP_STANDARD}\n-Isdk\n"));
        files.add_all("sdk", &HEADERS, &|path| !is_of_another_game(path, game));
    },
    build: Some(build),
};

fn is_cpp_header(path: &str) -> bool {
    path.ends_with(".hpp") || path.starts_with("bits/")
}

fn is_in(language: &Language, file: &Path) -> bool {
    Language::of_file(file).is_some_and(|found| found.name == language.name)
}

fn build(source: &Source, game: &GameInfo) -> Result<Vec<u8>, ToolchainError> {
    let mut sources =
        source.folder.as_deref().map_or(Ok(vec![source.main_file.clone()]), files_in)?;
    let has_cpp = sources.iter().any(|file| is_in(&CPP, file));
    let clang = Clang::find(has_cpp)?;

    let mut files = Files::default();
    files.add_all("include", &HEADERS, &|_| true);
    files.add_all("glue", &GLUE, &|path| {
        !is_of_another_game(path, game) && (has_cpp || !path.ends_with(".cpp"))
    });
    let scratch = files.write_to_scratch()?;
    sources.extend(files_in(&scratch.path().join("glue"))?);
    sources.retain(|file| is_in(&C, file) || is_in(&CPP, file));

    let module = scratch.path().join("bot.wasm");
    let mut link = clang.command();
    link.args(has_cpp.then_some("--driver-mode=g++"));
    for (number, file) in sources.iter().enumerate() {
        let object = scratch.path().join(format!("{number}.o"));
        let language: &[_] = if is_in(&CPP, file) { &["-xc++", CPP_STANDARD] } else { &["-xc"] };
        let mut compile = clang.command();
        compile.args(language).args(COMPILE).arg("-I").arg(scratch.path().join("include"));
        // A failed assertion should name the file, not this machine's path to it.
        let folder = file.parent().filter(|folder| folder.is_absolute());
        compile.args(folder.map(|folder| format!("-fmacro-prefix-map={}/=", folder.display())));
        tool::run(compile.arg("-o").arg(&object).arg("-c").arg("--").arg(file))?;
        link.arg(object);
    }
    tool::run(link.args(LINK).arg("-o").arg(&module))?;
    let module = fs::read(&module).map_err(at(&module))?;
    Ok(sutda_sandbox::componentize_for(game, &module)?)
}

struct Clang {
    program: PathBuf,
    flags: Vec<String>,
}

impl Clang {
    fn find(needs_cpp: bool) -> Result<Clang, ToolchainError> {
        let sdk = env::var_os("WASI_SDK_PATH").map_or("/opt/wasi-sdk".into(), PathBuf::from);
        let sdk =
            Clang { program: sdk.join("bin/clang"), flags: vec!["--target=wasm32-wasip1".into()] };
        let sysroot = env::var("WASI_SYSROOT").unwrap_or_else(|_| "/usr".to_owned());
        let names =
            CLANG_VERSIONS.rev().map(|version| format!("clang-{version}")).chain(["clang".into()]);
        let installed = names.filter_map(|name| which::which(name).ok()).flat_map(|program| {
            ["wasm32-wasi", "wasm32-wasip1"].map(|target| Clang {
                program: program.clone(),
                flags: vec![format!("--target={target}"), format!("--sysroot={sysroot}")],
            })
        });
        [sdk].into_iter().chain(installed).find(|clang| clang.is_whole(needs_cpp)).ok_or(
            ToolchainError::MissingTool {
                what: "clang with a WASI sysroot (or the WASI SDK, named by WASI_SDK_PATH)",
                command: "sudo apt-get install clang-19 lld-19 wasi-libc libclang-rt-19-dev-wasm32 \
                      libc++-19-dev-wasm32 libc++abi-19-dev-wasm32",
            },
        )
    }

    /// Whether it can link an empty program, which takes the linker and every library.
    fn is_whole(&self, needs_cpp: bool) -> bool {
        let Ok(output) = tempfile::NamedTempFile::new() else { return false };
        let mut link = self.command();
        link.args(needs_cpp.then_some("--driver-mode=g++")).args(LINK).args(["-xc", "-", "-o"]);
        let linked = link.arg(output.path()).stdin(std::process::Stdio::null()).output();
        linked.is_ok_and(|linked| linked.status.success())
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.flags);
        command
    }
}

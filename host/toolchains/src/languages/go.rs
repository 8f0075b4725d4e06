//! Go, built by the standard toolchain.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use include_dir::{Dir, include_dir};
use sutda_rules::GameInfo;
use sutda_system::files::real_path;

use super::{Compiler, ExampleTest, Language, is_of_another_game};
use crate::files::Files;
use crate::isolation::{CACHE, Toolchain};
use crate::tree::{files_under, folder_of, remoteness, rough_text, text_of};
use crate::{Source, ToolchainError, at, install, tool};

static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/go/starters");
static SDK: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/go/sutdahost");

const SDK_MODULE: &str = "sutdahost";
/// Go 1.24 was the first to export functions from WebAssembly.
const OLDEST_RELEASE: u32 = 24;

pub(super) const GO: Language = Language {
    name: "go",
    title: "Go",
    extensions: &["go"],
    main_file: "bot.go",
    starters: &STARTERS,
    add_sdk: |files, game| {
        files.add("go.mod", with_sdk(&new_module(OLDEST_RELEASE), "./sdk"));
        files.add_all("sdk", &SDK, &|path| !is_of_another_game(path, game));
    },
    example_test: Some(ExampleTest { command: "go test", file: Some("bot_test.go") }),
    relatives: |_| Vec::new(),
    compiler: Some(Compiler {
        build,
        tools: &[|| Ok(tool::describe(&find_go()?.0, "version"))],
        toolchain,
        manifest: Some("go.mod"),
        reference: &["sdk/GAME/GAME.go", "sdk/GAME/helpers.go", "sdk/host/host.go"],
    }),
};

fn new_module(release: u32) -> String {
    format!("module bot\n\ngo 1.{release}\n")
}

fn with_sdk(module: &str, quoted_folder: &str) -> String {
    format!("{module}\nrequire {SDK_MODULE} v0.0.0\n\nreplace {SDK_MODULE} => {quoted_folder}\n")
}

fn build(source: &Source, game: &GameInfo) -> Result<Vec<u8>, ToolchainError> {
    source.check_lower_case_extension()?;
    let (program, release) = find_go()?;
    let main = file_of_main_package(source);
    let package = folder_of(&main);
    let package = real_path(package).map_err(at(package))?;
    let mut files = Files::default();
    files.add_all("sdk", &SDK, &|_| true);
    let scratch = files.write_to_scratch()?;
    let module = scratch.path().join("bot.wasm");

    let mut go = Command::new(program);
    go.current_dir(&package).env("PWD", &package).env("GOOS", "wasip1").env("GOARCH", "wasm");
    go.args(["build", "-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-o"]).arg(&module);
    go.arg("-overlay").arg(write_overlay(source, &package, release, scratch.path())?);
    let only_file = source.main_file.file_name().filter(|_| source.folder.is_none());
    tool::run(go.arg(Path::new(".").join(only_file.unwrap_or_default())))?;

    source.warn_of_misspelt_hooks(game, ") ", hook_in_go);

    let module = fs::read(&module).map_err(at(&module))?;
    let hooks = format!("sutda-host:{}/hooks", game.interface);
    if !module.windows(hooks.len()).any(|bytes| bytes == hooks.as_bytes()) {
        let why =
            "it has no hooks: `main` must pass a bot to the game's `Play`, as a starter's does";
        return Err(ToolchainError::NoOutput(why));
    }
    Ok(sutda_sandbox::componentize_for(game, &module)?)
}

fn hook_in_go(hook: &str) -> String {
    hook.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// In a folder, the hooks may be in a package that the program imports.
fn file_of_main_package(source: &Source) -> PathBuf {
    let starts_a_bot = |file: &PathBuf| {
        let text = rough_text(file);
        text.contains("package main") && text.contains(".Play(")
    };
    let elsewhere = |folder: &PathBuf| {
        let programs = files_under(folder).filter(|file| GO.owns(file) && starts_a_bot(file));
        programs.min_by_key(|file| remoteness(file, folder))
    };
    let is_in_main = rough_text(&source.main_file).contains("package main");
    let found = source.folder.as_ref().filter(|_| !is_in_main).and_then(elsewhere);
    found.unwrap_or_else(|| source.main_file.clone())
}

/// An overlay shows Go other contents for some paths, and so leaves the author's folder as it is.
/// This one has a `go.mod` that knows the SDK, and UTF-8 for each source that was saved otherwise.
fn write_overlay(
    source: &Source,
    package: &Path,
    release: u32,
    scratch: &Path,
) -> Result<PathBuf, ToolchainError> {
    let mut shown = Vec::new();
    let own = package.ancestors().map(|folder| folder.join("go.mod")).find(|file| file.is_file());
    let module = own.as_deref().map_or_else(|| Ok(new_module(release)), text_of)?;
    if !module.split_whitespace().any(|word| word.trim_matches('"') == SDK_MODULE) {
        let sdk = serde_json::to_string(&scratch.join("sdk")).map_err(at(scratch))?;
        shown.push((own.unwrap_or_else(|| package.join("go.mod")), with_sdk(&module, &sdk)));
    }
    let sources = match &source.folder {
        Some(folder) => files_under(&real_path(folder).map_err(at(folder))?).collect(),
        None => vec![package.join(source.main_file.file_name().unwrap_or_default())],
    };
    for file in sources.into_iter().filter(|file| GO.owns(file)) {
        if fs::read_to_string(&file).map_or(true, |text| text.contains(['\0', '\r'])) {
            shown.push((file.clone(), text_of(&file)?));
        }
    }

    let mut replaced = BTreeMap::new();
    for (number, (file, text)) in shown.into_iter().enumerate() {
        let copy = scratch.join(number.to_string());
        fs::write(&copy, text).map_err(at(&copy))?;
        replaced.insert(file, copy);
    }
    let overlay = scratch.join("overlay.json");
    let json = serde_json::to_string(&BTreeMap::from([("Replace", replaced)]));
    fs::write(&overlay, json.map_err(at(package))?).map_err(at(&overlay))?;
    Ok(overlay)
}

fn toolchain() -> Result<Toolchain, ToolchainError> {
    let (program, _) = find_go()?;
    let root =
        tool::run(Command::new(program).args(["env", "GOROOT"]).env("GOTOOLCHAIN", "local"))?;
    let root = Path::new(root.trim());
    let mut toolchain = Toolchain { gains_from_warm_up: true, ..Toolchain::default() };
    toolchain.add_home(root, "pkg/tool");
    toolchain.add_program(&root.join("bin/go"), "version")?;
    toolchain.name_folder("GOROOT", root);
    toolchain.set("GOCACHE", format!("{CACHE}/go-build"));
    toolchain.set("GOMAXPROCS", "2");
    toolchain.set("GOPROXY", "off");
    toolchain.set("GOTOOLCHAIN", "local");
    Ok(toolchain)
}

/// The program, and N of its release 1.N.
fn find_go() -> Result<(PathBuf, u32), ToolchainError> {
    let root = env::var_os("GOROOT").map_or("/usr/local/go".into(), PathBuf::from);
    let with_release = |program: PathBuf| {
        let mut ask = Command::new(&program);
        let version = tool::capture(ask.arg("version").env("GOTOOLCHAIN", "local")).ok()?.messages;
        let (_, rest) = version.split_once("go1.")?;
        let release = rest.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()?;
        (release >= OLDEST_RELEASE).then_some((program, release))
    };
    let mut programs = which::which("go").into_iter().chain([root.join("bin/go")]);
    programs
        .find_map(with_release)
        .ok_or(ToolchainError::MissingTool { what: "Go 1.24 or later", command: install::GO })
}

//! Rust, built by cargo.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use include_dir::{Dir, include_dir};
use sutda_rules::{Catalogue, GameInfo, plugin};
use sutda_system::files::real_path;

use super::{Compiler, ExampleTest, Language};
use crate::files::{Files, carried};
use crate::isolation::{CACHE, Toolchain};
use crate::{STACK_BYTES, Source, ToolchainError, at, install, tool};

const TARGET: &str = "wasm32-wasip2";

static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/rust/starters");
static SDK: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/rust/src");

pub(super) const RUST: Language = Language {
    name: "rust",
    title: "Rust",
    extensions: &["rs"],
    main_file: "src/lib.rs",
    starters: &STARTERS,
    add_sdk: |files, game| {
        add_project(files, manifest_for(game));
        let config = format!(
            "# So that plain cargo gives the same stack as `sutda-host build`.\n\
             [target.{TARGET}]\nrustflags = [\"-Clink-arg=-zstack-size={STACK_BYTES}\"]\n"
        );
        files.add(".cargo/config.toml", config);
    },
    example_test: Some(ExampleTest { command: "cargo test", file: None }),
    relatives: |_| Vec::new(),
    compiler: Some(Compiler {
        build,
        tools: &[|| Ok(tool::describe(&find_cargo(Path::new("."))?, "--version"))],
        toolchain,
        manifest: Some("Cargo.toml"),
        reference: &["sdk/rust/src/GAME.rs", "sdk/rust/src/lib.rs"],
    }),
};

fn manifest_for(game: &GameInfo) -> String {
    let features = if game.has_plugin_hooks() { r#", features = ["plugin"]"# } else { "" };
    carried(&STARTERS, "Cargo.toml.tmpl")
        .replace(r#""sdk/rust""#, &format!(r#""sdk/rust"{features}"#))
}

fn add_project(files: &mut Files, manifest: String) {
    files.add("Cargo.toml", manifest);
    let sdk_manifest = include_str!("../../../../guest-sdk/rust/Cargo.toml");
    files.add("sdk/rust/Cargo.toml", sdk_manifest.replace("../../host/cards", "../cards"));
    for name in SDK.files().filter_map(|file| file.path().to_str()) {
        files
            .add(format!("sdk/rust/src/{name}"), carried(&SDK, name).replace("../../wit/", "wit/"));
    }
    files.add("sdk/cards/Cargo.toml", include_str!("../../../cards/Cargo.toml"));
    files.add("sdk/cards/src/lib.rs", include_str!("../../../cards/src/lib.rs"));
    files.add("sdk/rust/wit/host.wit", sutda_sandbox::HOST_WIT);
    for game in Catalogue::interfaces() {
        files.add(format!("sdk/rust/wit/{}.wit", game.interface), sutda_sandbox::game_wit(game));
    }
}

fn build(source: &Source, game: &GameInfo) -> Result<Vec<u8>, ToolchainError> {
    let main_file = real_path(&source.main_file).map_err(at(&source.main_file))?;
    let project = source
        .folder
        .as_deref()
        .or(main_file.ancestors().nth(2).filter(|_| main_file.ends_with(RUST.main_file)));
    if let Some(project) = project.filter(|folder| folder.join("Cargo.toml").is_file()) {
        return compile(cargo(project)?.arg("--"));
    }

    // Builds share one target folder, where the name keeps two at once apart.
    let mut name = DefaultHasher::new();
    main_file.hash(&mut name);
    let path = serde_json::to_string(&main_file).map_err(at(&main_file))?;
    let lib = format!("[lib]\nname = \"bot_{:04x}\"\npath = {path}", name.finish() as u16);
    let mut files = Files::default();
    add_project(&mut files, manifest_for(game).replace("[lib]", &lib));
    let scratch = files.write_to_scratch()?;
    let mut cargo = cargo(scratch.path())?;
    if let (None, Some(cache)) =
        (std::env::var_os("CARGO_TARGET_DIR"), sutda_sandbox::trusted_cache_folder())
    {
        cargo.arg("--target-dir").arg(cache.join("rust-target"));
    }
    // A panic should name the file, not this machine's path to it.
    let folder = main_file.parent().unwrap_or(Path::new("/"));
    compile(cargo.arg("--").arg(format!("--remap-path-prefix={}=", folder.display())))
}

/// The folder can choose the toolchain, which must have our target.
fn find_cargo(project: &Path) -> Result<PathBuf, ToolchainError> {
    let program = which::which("cargo").map_err(|_| ToolchainError::MissingTool {
        what: "cargo, Rust's build tool,",
        command: install::CARGO,
    })?;
    let mut rustc = Command::new("rustc");
    rustc.current_dir(project).args(["--print", "target-libdir", "--target", TARGET]);
    if !tool::names_existing_path(&mut rustc) {
        let command = install::RUST_TARGET;
        return Err(ToolchainError::MissingTool { what: "Rust's WebAssembly target", command });
    }
    Ok(program)
}

fn cargo(project: &Path) -> Result<Command, ToolchainError> {
    let mut cargo = Command::new(find_cargo(project)?);
    cargo.current_dir(project).args(["rustc", "--lib", "--release", "--target", TARGET]);
    cargo.arg("--message-format=json-render-diagnostics");
    Ok(cargo)
}

fn toolchain() -> Result<Toolchain, ToolchainError> {
    find_cargo(&std::env::temp_dir())?;
    let mut rustc = Command::new("rustc");
    let sysroot = tool::run(rustc.current_dir(std::env::temp_dir()).args(["--print", "sysroot"]))?;
    let mut toolchain = Toolchain {
        add_to_cache: Some(vendor_crates),
        gains_from_warm_up: true,
        // It may pin other versions than those that were fetched.
        ignored_file: Some("Cargo.lock"),
        ..Toolchain::default()
    };
    toolchain.add_program(&Path::new(sysroot.trim()).join("bin/rustc"), "-vV")?;
    toolchain.set("CARGO_HOME", format!("{CACHE}/cargo"));
    toolchain.set("CARGO_TARGET_DIR", format!("{CACHE}/rust-target"));
    toolchain.set("CARGO_BUILD_JOBS", "2");
    toolchain.set("CARGO_TERM_QUIET", "true");
    toolchain.set("CARGO_NET_OFFLINE", "true");
    Ok(toolchain)
}

/// Fetches the crates that the SDK needs, which are all that a build without the network can have.
fn vendor_crates(cache: &Path) -> Result<(), ToolchainError> {
    let mut files = Files::default();
    add_project(&mut files, manifest_for(plugin::any_game()));
    files.add(RUST.main_file, "");
    let project = files.write_to_scratch()?;
    let vendor = |flags: &[&str]| {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(project.path()).args(["vendor", "--quiet", "--respect-source-config"]);
        tool::capture(cargo.args(flags).arg(cache.join("crates")))
    };
    if !vendor(&["--offline"])?.succeeded {
        vendor(&[])?.report()?;
    }
    let config = format!(
        "[source.crates-io]\nreplace-with = \"the-sdks-crates\"\n\
         [source.the-sdks-crates]\ndirectory = \"{CACHE}/crates\"\n"
    );
    let mut files = Files::default();
    files.add("cargo/config.toml", config);
    files.write(cache)
}

/// The command must have reached rustc's arguments. An author's own size for the stack comes later
/// among those, and so wins.
fn compile(cargo: &mut Command) -> Result<Vec<u8>, ToolchainError> {
    let messages = tool::run(cargo.arg(format!("-Clink-arg=-zstack-size={STACK_BYTES}")))?;
    let messages =
        messages.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    let mut made =
        messages.filter_map(|message| Some(PathBuf::from(message["filenames"][0].as_str()?)));
    let wasm = made.rfind(|file| file.extension().is_some_and(|extension| extension == "wasm"));
    let why = "cargo made no .wasm file: Cargo.toml needs `crate-type = [\"cdylib\"]` under [lib]";
    let wasm = wasm.ok_or(ToolchainError::NoOutput(why))?;
    fs::read(&wasm).map_err(at(&wasm))
}

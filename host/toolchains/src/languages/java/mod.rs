//! Java, which TeaVM turns into C for clang.

mod teavm;

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use sutda_rules::GameInfo;
use sutda_system::files::with_slashes;
use sutda_system::shell::PerSystem;

use self::teavm::TeaVm;
use super::{Compiler, ExampleTest, Language, c, is_of_another_game};
use crate::clang::Clang;
use crate::files::Files;
use crate::tree::{after_word, files_in, files_under, folder_of, is_in_name, is_test, rough_text};
use crate::{Source, ToolchainError, at, tool};

static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/java/starters");
static SDK: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/java/sdk");
static RUNTIME: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/java/runtime");

/// The base class of Numfield bots, which names every hook but is not a bot.
pub const STRATEGY: &str = "Strategy.java";
/// The files of TeaVM's own runtime whose place ours take.
const REPLACED: [&str; 5] = ["fiber.c", "heapdump.c", "heaptrace.c", "log.c", "memory.c"];
/// It is compiled apart, because clang writes invalid code if it sees these functions beside their calls.
const JUMPS: &str = "runtime/jumps.c";
/// Java defines what C leaves open, and TeaVM throws with `longjmp`.
const COMPILE: [&str; 7] = [
    "-w",
    "-fwrapv",
    "-fno-strict-aliasing",
    "-fno-strict-float-cast-overflow",
    "-mexception-handling",
    "-mllvm",
    "-wasm-enable-sjlj",
];

const RUN_TEST: &str = "javac -d build -sourcepath sdk *.java && java -cp build BotTest";

pub(super) const JAVA: Language = Language {
    name: "java",
    title: "Java",
    extensions: &["java"],
    main_file: "Bot.java",
    starters: &STARTERS,
    add_sdk: |files, game| {
        files.add_all("sdk", &SDK, &|path| match path {
            STRATEGY => game.interface == "numfield",
            _ => !is_of_another_game(path, game),
        });
    },
    example_test: Some(ExampleTest {
        command: PerSystem {
            linux: RUN_TEST,
            macos: RUN_TEST,
            windows: "javac -d build -sourcepath sdk *.java; if ($?) { java -cp build BotTest }",
        }
        .here(),
        file: Some("BotTest.java"),
    }),
    relatives: ancestors_of,
    compiler: Some(Compiler {
        build,
        tools: &[teavm::describe_jdk, teavm::describe_maven, || {
            Ok(Clang::find_with_longjmp()?.describe())
        }],
        toolchain: teavm::toolchain,
        manifest: None,
        reference: &["sdk/sutdahost/GAME/", "sdk/Strategy.java", "sdk/sutdahost/Host.java"],
    }),
};

/// The files beside it that hold the classes which it extends, directly or not.
fn ancestors_of(file: &Path) -> Vec<PathBuf> {
    let (mut found, mut waiting) = (Vec::new(), vec![file.to_owned()]);
    while let Some(child) = waiting.pop() {
        for rest in after_word(&rough_text(&child), "extends") {
            let name = rest.split(|character| !is_in_name(character)).next().unwrap_or_default();
            let parent = folder_of(file).join(format!("{name}.java"));
            if parent.is_file() && !found.contains(&parent) {
                found.push(parent.clone());
                waiting.push(parent);
            }
        }
    }
    found
}

fn build(source: &Source, game: &GameInfo) -> Result<Vec<u8>, ToolchainError> {
    source.check_lower_case_extension()?;
    let mut files = Files::default();
    files.add_all("", &SDK, &|path| path == STRATEGY);
    files.add_all("runtime", &RUNTIME, &|_| true);
    c::add_host_glue(&mut files, "runtime/shared");
    let scratch = files.write_to_scratch()?;
    let work = scratch.path();
    let teavm = TeaVm::find(work)?;
    let clang = Clang::find_with_longjmp()?;

    let mut translate = teavm.compiler();
    translate.arg(game.interface).arg(work).arg(work.join(STRATEGY)).arg(&source.main_file);
    if source.folder.is_some() {
        let beside = files_in(folder_of(&source.main_file))?.into_iter();
        let others = beside.filter(|file| JAVA.owns(file) && *file != source.main_file);
        translate.args(others.filter(|file| !is_test(file)));
    }
    tool::run(&mut translate)?;

    let module = work.join("bot.wasm");
    let mut link = clang.linker();
    for file in [write_whole_program(work)?, work.join(JUMPS)] {
        let object = file.with_extension("o");
        let mut compile = clang.compiler();
        for folder in ["runtime/include", "runtime/shared"] {
            compile.arg("-I").arg(work.join(folder));
        }
        compile.arg("-iquote").arg(work.join("c"));
        tool::run(compile.args(COMPILE).arg("-c").arg(file).arg("-o").arg(&object))?;
        link.arg(object);
    }
    tool::run(link.arg("-o").arg(&module))?;
    let module = fs::read(&module).map_err(at(&module))?;
    Ok(sutda_sandbox::componentize_for(game, &module)?)
}

/// As one C file, it compiles fastest and its calls can be inlined.
fn write_whole_program(work: &Path) -> Result<PathBuf, ToolchainError> {
    let path = work.join("c/all.c");
    let all = fs::read_to_string(&path).map_err(at(&path))?;
    let include = |name: &str| format!("#include \"{name}\"");
    let replaced = REPLACED.map(include);
    let theirs = all.lines().map(str::to_owned).filter(|line| !replaced.contains(line));
    let runtime = work.join("runtime");
    let ours = files_under(&runtime).filter(|file| c::C.owns(file) && !file.ends_with(JUMPS));
    let ours = ours.filter_map(|file| {
        Some(include(&format!("../{}", with_slashes(file.strip_prefix(work).ok()?))))
    });
    let lines: Vec<_> = [include("prelude.h")].into_iter().chain(theirs).chain(ours).collect();
    fs::write(&path, lines.join("\n")).map_err(at(&path))?;
    Ok(path)
}

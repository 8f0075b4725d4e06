//! C and C++, built by clang with a WASI sysroot.

mod build;
mod link;
mod sources;

use std::path::Path;

use include_dir::{Dir, include_dir};
use sutda_project::Syntax;
use sutda_rules::GameInfo;

use super::{Compiler, ExampleTest, Language, is_of_another_game};
use crate::clang::Clang;
use crate::files::{Files, carried};

static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/c/starters");
static HEADERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/c/include");
static GLUE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/c/src");
static LIBRARY: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/c/library");
static NATIVE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/c/native");
static GCC_HEADERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/c/gcc");

/// Where a starter has what stands in for the host in a unit test.
const NATIVE_FOLDER: &str = "sdk/native";
const CPP_STANDARD: &str = "-std=gnu++2b";
const UNAVAILABLE: &str = "unavailable.hpp";
/// Parts of GCC's own library that contestants include, and that clang's does not have.
const GCC_ONLY: [&str; 8] = [
    "bits/extc++.h",
    "ext/pb_ds/assoc_container.hpp",
    "ext/pb_ds/detail/standard_policies.hpp",
    "ext/pb_ds/hash_policy.hpp",
    "ext/pb_ds/priority_queue.hpp",
    "ext/pb_ds/tree_policy.hpp",
    "ext/pb_ds/trie_policy.hpp",
    "ext/rope",
];

pub(super) const C: Language = Language {
    name: "c",
    title: "C",
    extensions: &["c"],
    main_file: "bot.c",
    starters: &STARTERS,
    add_sdk: |files, game| {
        files.add("compile_flags.txt", "-Isdk\n");
        files
            .add_all("sdk", &HEADERS, &|path| !is_of_another_game(path, game) && is_c_header(path));
        add_native(files, game, "c");
    },
    example_test: Some(ExampleTest {
        command: "cc -Isdk *.c sdk/native/*.c -lm -o bot_test && ./bot_test",
        file: Some("bot_test.c"),
    }),
    relatives: sources::included_by,
    compiler: Some(Compiler {
        build: build::build,
        tools: &[|| Ok(Clang::find(false)?.describe())],
        toolchain: || Clang::find(false)?.toolchain(),
        manifest: None,
        reference: &["sdk/GAME.h", "sdk/host.h"],
    }),
};

pub(super) const CPP: Language = Language {
    name: "cpp",
    title: "C++",
    extensions: &["cpp", "cc", "cxx"],
    main_file: "bot.cpp",
    add_sdk: add_cpp_sdk,
    example_test: Some(ExampleTest {
        command: "c++ -std=gnu++2b -Isdk *.cpp sdk/native/*.cpp -o bot_test && ./bot_test",
        file: Some("bot_test.cpp"),
    }),
    compiler: Some(Compiler {
        build: build::build,
        tools: &[|| Ok(Clang::find(true)?.describe())],
        toolchain: || Clang::find(true)?.toolchain(),
        manifest: None,
        reference: &["sdk/GAME.h", "sdk/host.hpp"],
    }),
    ..C
};

/// What any program in C needs to speak to the host.
pub(super) fn add_host_glue(files: &mut Files, under: &str) {
    files.add_all(under, &GLUE, &|path| ["abi.h", "host.c"].contains(&path));
    files.add_all(under, &HEADERS, &|path| ["host.h", "host_param.h"].contains(&path));
}

fn add_cpp_sdk(files: &mut Files, game: &GameInfo) {
    files.add("compile_flags.txt", format!("-xc++\n{CPP_STANDARD}\n-Isdk\n-isystem\nsdk/gcc\n"));
    add_headers(files, "sdk", &|path| !is_of_another_game(path, game));
    files.add_all("sdk/gcc", &GCC_HEADERS, &|path| path != UNAVAILABLE);
    add_native(files, game, "cpp");
}

/// What a unit test links in place of the host. The sources are both C and C++, and take the
/// bot's extension so that one command compiles everything.
fn add_native(files: &mut Files, game: &GameInfo, extension: &str) {
    let stand_ins = NATIVE.files().filter_map(|file| Some((&NATIVE, file.path().to_str()?)));
    let helpers = [
        (&LIBRARY, "param.c"),
        (&GLUE, "sutda_help.c"),
        (&GLUE, "sutda_state.h"),
        (&GLUE, "plugin_json.c"),
    ];
    for (from, name) in stand_ins.chain(helpers).filter(|(_, it)| !is_of_another_game(it, game)) {
        let path = Path::new(NATIVE_FOLDER).join(name);
        let path = if is_c_header(name) { path } else { path.with_extension(extension) };
        files.add(path, carried(from, name));
    }
}

/// Contest code may have made `int` a macro before it includes them.
fn add_headers(files: &mut Files, under: &str, wanted: &dyn Fn(&str) -> bool) {
    files.add_all(under, &HEADERS, &|path| wanted(path) && !is_c_header(path));
    let names = HEADERS.files().filter_map(|file| file.path().to_str());
    for name in names.filter(|name| wanted(name) && is_c_header(name)) {
        let text = carried(&HEADERS, name);
        let text =
            format!("#pragma push_macro(\"int\")\n#undef int\n{text}#pragma pop_macro(\"int\")\n");
        files.add(format!("{under}/{name}"), text);
    }
}

/// C spells hooks as Python does.
fn hook_in_c(hook: &str) -> String {
    Syntax::Python.hook_name(hook)
}

fn is_c_header(path: &str) -> bool {
    path.ends_with(".h")
}

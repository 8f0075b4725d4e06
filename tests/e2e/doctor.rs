//! `doctor` says what the other commands will find.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::common::{Ran, Workdir, assert_has, column};

fn check<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["checks"].as_array().unwrap().iter().find(|check| check["name"] == name).unwrap()
}

fn on_a_bare_machine(dir: &Workdir, line: &str) -> Ran {
    let nowhere = ["PATH", "GOROOT", "JAVA_HOME", "WASI_SDK_PATH"].map(|name| (name, "nowhere"));
    Ran::of(dir.command(line.split(' ')).envs(nowhere))
}

#[test]
fn each_missing_tool_has_the_command_that_build_gives() {
    let dir = Workdir::new();
    let report = on_a_bare_machine(&dir, "doctor --json").json();
    let shown = on_a_bare_machine(&dir, "doctor");
    assert_eq!(check(&report, "sandbox")["ok"], true);
    for language in &sutda_toolchains::LANGUAGES {
        let (name, check) = (language.name, check(&report, language.name));
        assert_eq!(check["ok"], !language.is_compiled(), "{name}");
        if language.is_compiled() {
            let command = check["problems"][0]["command"].as_str().unwrap();
            assert_has(shown.ok(), &[command]);
            dir.run(&format!("new {name} --lang {name}")).ok();
            on_a_bare_machine(&dir, &format!("build {name}")).fails(1, &[command]);
        }
    }
    let java = column(&check(&report, "java")["problems"], "message");
    assert_has(&format!("{java:?}"), &["JDK", "Maven", "clang"]);
    let isolation = &check(&report, "isolation")["problems"][0];
    assert_eq!(isolation["command"], "sudo apt-get install bubblewrap");
}

#[test]
fn a_toolchain_that_builds_is_named_with_its_version() {
    let dir = Workdir::new();
    if dir.copy("guest-sdk/c/starters/sutda.c").build("sutda.c", "bot.wasm") {
        let report = dir.json("doctor");
        assert_eq!(check(&report, "c")["ok"], true);
        assert_has(check(&report, "c")["found"][0].as_str().unwrap(), &["clang version", ", at /"]);
    }
}

#[test]
fn a_cache_that_keeps_nothing_is_explained() {
    let dir = Workdir::new();
    dir.write("file", "").write("shared/file", "");
    fs::set_permissions(dir.path("shared"), fs::Permissions::from_mode(0o777)).unwrap();
    let cases = [
        ("new", true, "\"new\""),
        ("", false, "it is off"),
        ("file/cache", false, "cannot be written"),
        ("file", false, "cannot be written"),
        ("shared", false, "other users can write"),
    ];
    for (folder, is_ok, saying) in cases {
        let mut doctor = dir.command(["doctor", "--json"]);
        let report = Ran::of(doctor.env("SUTDA_HOST_CACHE", folder).env("PATH", "nowhere")).json();
        assert_eq!(check(&report, "cache")["ok"], is_ok, "{folder}");
        assert_has(&check(&report, "cache").to_string(), &[saying]);
    }
}

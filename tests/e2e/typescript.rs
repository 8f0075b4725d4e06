//! What the host must translate comes out as it does from tsc and Node.

use serde_json::{Value, json};

use crate::common::{CALLER, Ran, Workdir};

fn prints_what_node_prints(name: &str, options: Value) {
    let dir = Workdir::new();
    let source = dir.copy(&format!("tests/bots/translated/{name}.ts")).read(&format!("{name}.ts"));
    dir.write(
        "tsconfig.json",
        json!({"compilerOptions": options, "files": [format!("{name}.ts")]}).to_string(),
    );
    let log = dir.write("bot.ts", source + CALLER).try_out("bot.ts").log();
    if dir.run_npm_tool("tsc --noCheck") {
        let node = Ran::of(dir.program("node").arg(format!("{name}.js")));
        assert_eq!(log, node.ok().lines().collect::<Vec<_>>(), "{options}");
    }
}

#[test]
fn namespaces() {
    prints_what_node_prints("namespaces", json!({"target": "es2022"}));
}

#[test]
fn decorators_and_accessors() {
    for target in ["es2020", "es2022"] {
        prints_what_node_prints("decorators", json!({"target": target}));
    }
}

#[test]
fn legacy_decorators() {
    for target in ["es2020", "es2022"] {
        prints_what_node_prints(
            "legacy-decorators",
            json!({"target": target, "experimentalDecorators": true}),
        );
    }
}

/// It can watch only a field that is assigned.
#[test]
fn a_legacy_decorator_of_a_field() {
    prints_what_node_prints(
        "watched-field",
        json!({"target": "es2020", "experimentalDecorators": true}),
    );
}

#[test]
fn class_fields() {
    for options in [
        json!({"target": "ES6"}),
        json!({"target": "esnext"}),
        json!({"target": "esnext", "useDefineForClassFields": false}),
    ] {
        prints_what_node_prints("fields", options);
    }
}

#[test]
fn a_tsconfig_chooses_the_kind_of_decorator_and_javascript_has_the_standard_kind() {
    let source = format!(
        "const count = (...all) => print(all.length);\nclass A {{ @count b() {{}} }}\n{CALLER}"
    );
    let dir = Workdir::with_project(&[("bot.ts", &source), ("bot.js", &source)]);
    assert_eq!(dir.try_out("mine/bot.ts").log(), ["2"]);
    dir.write("mine/tsconfig.json", r#"{"compilerOptions": {"experimentalDecorators": true}}"#);
    assert_eq!(dir.try_out("mine/bot.ts").log(), ["3"]);
    assert_eq!(dir.try_out("mine/bot.js").log(), ["2"]);
}

#[test]
fn a_tsconfig_takes_settings_from_its_bases() {
    // Two classes, because tsc assigns the first field of a class with a standard decorator.
    let source = format!(
        "const count = (...all) => console.log(all.length);\n\
         class A {{ @count b() {{}} }}\nclass B {{ unset?: number }}\n\
         console.log('unset' in new B());\n{CALLER}"
    );
    let old = r#"{"compilerOptions": {"target": "es2020", "experimentalDecorators": true}}"#;
    let new = r#"{"extends": "./old", "compilerOptions": {"target": "esnext"}}"#;
    let dir = Workdir::with_project(&[
        ("bot.ts", &source),
        ("bases/old.json", old),
        ("bases/new.json", new),
    ]);
    for (mut config, expected) in [
        (json!({"extends": "./bases/old.json"}), ["3", "false"]),
        (json!({"extends": "./bases/new"}), ["3", "true"]),
        (json!({"extends": ".\\bases\\old.json"}), ["3", "false"]),
        (
            json!({"extends": "./bases/new", "ts-node": {"compilerOptions": {"target": "es5"}}}),
            ["3", "true"],
        ),
        (
            json!({"extends": "./bases/new", "compilerOptions": {"useDefineForClassFields": null}}),
            ["3", "true"],
        ),
        (json!({"extends": ["./bases/new", "./bases/old"]}), ["3", "false"]),
        (json!({"extends": ["./bases/old", "./bases/new"]}), ["3", "true"]),
        (
            json!({"extends": "./bases/old", "compilerOptions": {"experimentalDecorators": false}}),
            ["2", "false"],
        ),
    ] {
        config["files"] = json!(["bot.ts"]);
        dir.write("mine/tsconfig.json", config.to_string());
        assert_eq!(dir.try_out("mine/bot.ts").log(), expected, "{config}");
        if dir.run_npm_tool("tsc --noCheck --project mine --outDir compiled") {
            let node = Ran::of(dir.program("node").arg("compiled/bot.js"));
            assert_eq!(node.ok().lines().collect::<Vec<_>>(), expected, "{config}");
        }
    }
}

#[test]
fn a_base_that_cannot_be_read_gets_one_note() {
    let source = format!("import './more';\nclass A {{}}\n{CALLER}");
    let dir = Workdir::with_project(&[("bot.ts", &source), ("more.ts", "class B {}")]);
    for base in ["@tsconfig/node20", "./missing", "../outside.json", "./tsconfig.json"] {
        dir.write("mine/tsconfig.json", json!({"extends": base}).to_string());
        let ran = dir.try_out("mine");
        assert!(ran.log().is_empty());
        assert_eq!(ran.stderr.matches(&format!("extends {base:?}, which")).count(), 1, "{base}");
    }

    let options = json!({"target": "es2022", "experimentalDecorators": false});
    let settled = json!({"extends": "@tsconfig/node20", "compilerOptions": options});
    let ran = dir.write("mine/tsconfig.json", settled.to_string()).try_out("mine");
    assert!(ran.log().is_empty() && !ran.stderr.contains("extends"), "{}", ran.stderr);

    std::fs::remove_file(dir.path("mine/tsconfig.json")).unwrap();
    let outside = dir.write("outside.json", "{}").path("outside.json");
    std::os::unix::fs::symlink(outside, dir.path("mine/tsconfig.json")).unwrap();
    let ran = dir.try_out("mine/bot.ts");
    assert!(ran.log().is_empty() && ran.stderr.contains("link that leads out"), "{}", ran.stderr);
}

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

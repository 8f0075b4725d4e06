//! The crate's modules stand in layers, so that none of them import each other in a circle.

use std::fs;
use std::path::Path;

/// Each may use only those before it.
const LAYERS: [&str; 29] = [
    "error",
    "system",
    "cache",
    "prices",
    "refusal",
    "file_kind",
    "built_in",
    "seat",
    "imports",
    "wasmtime_config",
    "games",
    "operators",
    "sections",
    "checkpoints",
    "legacy_exceptions",
    "wit",
    "component",
    "compile_job",
    "compiler",
    "runtimes",
    "engine",
    "options",
    "loader",
    "bot",
    "admission",
    "staff",
    "child",
    "sandbox",
    "blame",
];

fn code_under(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .map(|entry| code_under(&entry.unwrap().path()))
            .collect();
    }
    let text = fs::read_to_string(path).unwrap();
    text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
}

/// The first word of each path that starts with `crate::`.
fn modules_used(code: &str) -> Vec<&str> {
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split_once("};").unwrap().0.split(',').collect(),
        None => vec![rest],
    });
    let words = paths
        .filter_map(|path| path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next());
    words.filter(|word| !word.is_empty()).collect()
}

#[test]
fn no_module_uses_one_above_it() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module == "lib" {
            continue;
        }
        let layer = LAYERS.iter().position(|layer| *layer == module);
        let allowed = &LAYERS[..=layer.unwrap_or_else(|| panic!("give {module} a layer"))];
        for used in modules_used(&code_under(&path)) {
            assert!(allowed.contains(&used), "{module} uses crate::{used}, which is not below it");
        }
    }
}

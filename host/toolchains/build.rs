//! `include_dir!` does not tell cargo which files it read.

fn main() {
    for folder in [
        "c",
        "go",
        "java",
        "js/node",
        "js/starters",
        "js/types",
        "python",
        "rust/src",
        "rust/starters",
    ] {
        println!("cargo::rerun-if-changed=../../guest-sdk/{folder}");
    }
}

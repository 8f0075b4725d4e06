//! Makes bots of the WebAssembly text in tests/bots, with no toolchain.

use wit_component::StringEncoding;
use wit_parser::Resolve;

const HOOKS: [&str; 6] =
    ["start", "game-start", "round-start", "turn-start", "round-end", "game-end"];

/// A core module that carries its WIT, from a fragment for tests/bots/skeleton.wat.
pub fn bot(fragment: &str) -> Vec<u8> {
    bot_of(fragment, include_str!("../../wit/sutda.wit"))
}

pub fn bot_of(fragment: &str, sutda_wit: &str) -> Vec<u8> {
    let (imports, rest): (Vec<_>, Vec<_>) =
        fragment.lines().partition(|line| line.starts_with("(import"));
    let idle = HOOKS.iter().filter(|hook| {
        !fragment.contains(&format!("(func ${hook} "))
            && !fragment.contains(&format!("(func ${hook}\n"))
    });
    let idle: String = idle.map(|hook| format!("(func ${hook})")).collect();
    let skeleton = include_str!("../bots/skeleton.wat");
    let text = format!("(module {}\n{skeleton}{}\n{idle})", imports.join("\n"), rest.join("\n"));
    let mut module = wat::parse_str(text).unwrap();

    let mut resolve = Resolve::new();
    resolve.push_str("host.wit", sutda_sandbox::HOST_WIT).unwrap();
    resolve.push_str("sutda.wit", sutda_wit).unwrap();
    let package = resolve.push_str("wasi.wit", include_str!("../bots/wasi.wit")).unwrap();
    let world = resolve.select_world(&[package], None).unwrap();
    wit_component::embed_component_metadata(&mut module, &resolve, world, StringEncoding::UTF8)
        .unwrap();
    module
}

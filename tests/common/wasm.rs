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
    with_world(&text, &[sutda_wit, include_str!("../bots/wasi.wit")])
}

/// The same for a plug-in game's referee, from a whole module.
pub fn referee(text: &str) -> Vec<u8> {
    with_world(text, &[include_str!("../../wit/referee.wit")])
}

/// The world is that of the last package.
fn with_world(text: &str, packages: &[&str]) -> Vec<u8> {
    let mut module = wat::parse_str(text).unwrap();
    let mut resolve = Resolve::new();
    let all = [sutda_sandbox::HOST_WIT].into_iter().chain(packages.iter().copied());
    let added = Vec::from_iter(all.map(|wit| resolve.push_str("test.wit", wit).unwrap()));
    let world = resolve.select_world(&added[packages.len()..], None).unwrap();
    wit_component::embed_component_metadata(&mut module, &resolve, world, StringEncoding::UTF8)
        .unwrap();
    module
}

/// A bot that spends about `fuel` in each move, and dies.
pub fn thinker(fuel: u64) -> Vec<u8> {
    bot(&format!(
        "(func $turn-start (local $left i64) (local.set $left (i64.const {}))
           (loop (br_if 0 (i64.ne (local.tee $left (i64.sub (local.get $left) (i64.const 1))) (i64.const 0)))))",
        fuel / 7
    ))
}

/// A bot that takes seconds to compile. Each `number` gives another file.
pub fn bulky(number: u32) -> Vec<u8> {
    bot(&format!("(global i32 (i32.const {number})) {}", "(func (loop br 0))".repeat(30_000)))
}

/// level1, with these fields of WebAssembly text as one more subcomponent that it instantiates.
pub fn level1_with(fields: &str) -> Vec<u8> {
    let level1 = include_bytes!("../../bots/sutda/built-in/level1.wasm");
    let inner = wat::parse_str(format!("(component {fields})")).unwrap();
    let types = wasmparser::Validator::new().validate_all(level1).unwrap();
    let mut instances = wasm_encoder::ComponentInstanceSection::new();
    let no_arguments: [(&str, wasm_encoder::ComponentExportKind, u32); 0] = [];
    instances.instantiate(types.as_ref().component_count(), no_arguments);
    let id = wasm_encoder::ComponentSectionId::Component.into();
    let mut more = wasm_encoder::Component::new();
    more.section(&wasm_encoder::RawSection { id, data: &inner }).section(&instances);
    [level1, &more.finish()[wasm_encoder::Component::HEADER.len()..]].concat()
}

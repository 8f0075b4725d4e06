//! A component's imports against the allow-list, and its exports against the game's hooks.

use sutda_rules::{Catalogue, GameInfo};
use wasmparser::component_types::ComponentEntityType;
use wasmparser::types::Types;
use wasmparser::{Parser, Payload};

use super::signature::functions_of;
use super::wasm;
use crate::refusal::Reason;
use crate::seat::STARTUP_INTERFACE;
use crate::wit::{World, hooks_interface};

const WASI_PACKAGES: [&str; 6] = ["cli", "clocks", "filesystem", "io", "random", "sockets"];

pub(super) fn check(game: &GameInfo, component: &[u8], types: &Types) -> Result<(), Reason> {
    let (imports, exports) = names(component).map_err(wasm::invalid)?;
    let exported = |interface: &str| exports.iter().find(|name| is_release_of(name, interface));

    let hooks = hooks_interface(game);
    if exported(&hooks).is_none() {
        let other_game =
            Catalogue::interfaces().find(|other| exported(&hooks_interface(other)).is_some());
        return Err(match other_game {
            Some(other) => Reason::other_game(other, game),
            None => has_no_hooks(game, &exports),
        });
    }

    let world = World::of_bot(game);
    if let Some(name) = imports.iter().find(|name| !is_offered(&world, types, name)) {
        return Err(Reason::new(
            format!("it imports {name}, which the host does not offer"),
            format!("A bot may import only WASI 0.2 and what wit/{}.wit names.", game.interface),
        ));
    }

    let model = wasm::validate(&world.model())?;
    for interface in [hooks.as_str(), STARTUP_INTERFACE] {
        let Some(name) = exported(interface) else { continue };
        let found = functions_of(types, name);
        for (hook, wanted) in functions_of(&model, interface) {
            let cause = match found.get(&hook) {
                Some(signature) if *signature == wanted => continue,
                Some(signature) => {
                    format!("its {hook} has the signature `{signature}`, but must have `{wanted}`")
                }
                None => format!("its {name} has no function {hook}"),
            };
            return Err(not_from_the_wit(game, cause, ""));
        }
    }
    Ok(())
}

/// Releases with one major version only add to each other, and wasmtime links any to any.
fn is_release_of(name: &str, interface: &str) -> bool {
    name.starts_with(interface.trim_end_matches("0.0"))
}

fn is_offered(world: &World, types: &Types, name: &str) -> bool {
    let (interface, version) = name.split_once('@').unwrap_or((name, ""));
    let package = interface.strip_prefix("wasi:").and_then(|rest| rest.split('/').next());
    let is_only_types = match types.component_item_for_import(name).map(|item| item.ty) {
        Some(ComponentEntityType::Instance(id)) => types[id]
            .exports
            .values()
            .all(|item| matches!(item.ty, ComponentEntityType::Type { .. })),
        _ => false,
    };
    is_only_types
        || version.starts_with("1.") && world.imports(&format!("{interface}@1.0.0"))
        || version.starts_with("0.2.") && package.is_some_and(|name| WASI_PACKAGES.contains(&name))
}

/// The outermost component's imports and exports.
fn names(component: &[u8]) -> wasmparser::Result<(Vec<&str>, Vec<&str>)> {
    let (mut imports, mut exports, mut depth) = (Vec::new(), Vec::new(), 0);
    for payload in Parser::new(0).parse_all(component) {
        match payload? {
            Payload::Version { .. } => depth += 1,
            Payload::End(_) => depth -= 1,
            Payload::ComponentImportSection(section) if depth == 1 => {
                for import in section {
                    imports.push(import?.name.name);
                }
            }
            Payload::ComponentExportSection(section) if depth == 1 => {
                for export in section {
                    exports.push(export?.name.name);
                }
            }
            _ => {}
        }
    }
    Ok((imports, exports))
}

fn has_no_hooks(game: &GameInfo, exports: &[&str]) -> Reason {
    if exports.iter().any(|name| name.starts_with("wasi:cli/run@")) {
        return is_a_command(game);
    }
    let found = if exports.is_empty() { "nothing".to_owned() } else { exports.join(", ") };
    let cause =
        format!("it has no hooks: it must export {}, but exports {found}", hooks_interface(game));
    not_from_the_wit(game, cause, "")
}

pub(super) fn is_a_command(game: &GameInfo) -> Reason {
    let cause = "it is a WASI command, with a main function and no hooks";
    not_from_the_wit(game, cause, "Build a library, not a program. ")
}

/// `first_step` goes before the cure.
pub(super) fn not_from_the_wit(
    game: &GameInfo,
    cause: impl AsRef<str>,
    first_step: &str,
) -> Reason {
    let cure = format!("{first_step}Build it against the unchanged wit/{}.wit", game.interface);
    Reason::new(cause, format!("{cure}, which `sutda-host new` writes."))
        .on_the_web(format!("{cure} of the SDK."))
}

/// For what only the linker sees: an offered interface with a function that we do not have.
pub(crate) fn does_not_link(error: &wasmtime::Error) -> Reason {
    Reason::new(
        format!("it asks for something that the host does not offer: {error:#}"),
        "Build it against the unchanged WIT and stable WASI 0.2, or upgrade sutda-host.",
    )
    .on_the_web("Build it against the unchanged WIT and stable WASI 0.2.")
}

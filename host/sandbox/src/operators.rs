//! Looking for an instruction in a module or component.

use wasmparser::{Operator, Parser, Payload};

/// Whether any function, in any nested module, has such an instruction.
pub(crate) fn any(wasm: &[u8], is_wanted: impl Fn(&Operator) -> bool) -> wasmparser::Result<bool> {
    for payload in Parser::new(0).parse_all(wasm) {
        let Payload::CodeSectionEntry(body) = payload? else { continue };
        for operator in body.get_operators_reader()? {
            if is_wanted(&operator?) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

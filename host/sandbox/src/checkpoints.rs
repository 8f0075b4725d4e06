//! Makes a module look at its fuel before each call and return, so that a profile blames the right
//! function.
//!
//! wasmtime looks only on entering a function or a loop, where a sample would get the fuel of whatever
//! ran before. An empty loop is one more such place, and costs no fuel.

use wasm_encoder::{BlockType, CodeSection, InstructionSink, SectionId};
use wasmparser::{BinaryReader, CodeSectionReader, FunctionBody, Operator};

use crate::sections::{self, Section, contents_of};

pub(crate) fn added_to(wasm: &[u8]) -> anyhow::Result<Vec<u8>> {
    sections::rewrite_modules(wasm, add_to_module)
}

fn add_to_module(_module: &[u8], sections: &mut [Section]) -> anyhow::Result<()> {
    let Some(code) = sections::position(sections, SectionId::Code) else { return Ok(()) };
    let mut bodies = CodeSection::new();
    for body in CodeSectionReader::new(BinaryReader::new(&sections[code].1, 0))? {
        bodies.raw(&with_checkpoints(&body?)?);
    }
    sections[code].1 = contents_of(&bodies)?.into();
    Ok(())
}

fn with_checkpoints(body: &FunctionBody) -> wasmparser::Result<Vec<u8>> {
    let (old, start) = (body.as_bytes(), body.range().start);
    let (mut new, mut copied) = (Vec::new(), 0);
    let mut operators = body.get_operators_reader()?;
    while !operators.eof() {
        let (operator, offset) = operators.read_with_offset()?;
        if operators.eof() || leaves_function(&operator) {
            new.extend(&old[copied..offset - start]);
            copied = offset - start;
            InstructionSink::new(&mut new).loop_(BlockType::Empty).end();
        }
    }
    new.extend(&old[copied..]);
    Ok(new)
}

fn leaves_function(operator: &Operator) -> bool {
    matches!(
        operator,
        Operator::Call { .. }
            | Operator::CallIndirect { .. }
            | Operator::CallRef { .. }
            | Operator::Return
            | Operator::ReturnCall { .. }
            | Operator::ReturnCallIndirect { .. }
            | Operator::ReturnCallRef { .. }
    )
}

//! Reads a script's running calls from QuickJS's memory. The offsets are those of its structures in
//! WebAssembly, from revision 4 of the runtime on.

use std::collections::HashMap;

use sutda_profile::{Call, Function};
use wasmparser::BinaryReader;

use super::line_map::LineMap;
use super::linker::{LONE_NAME, Unit};
use crate::runtimes::TOP_LEVEL;
use crate::seat::{CallReader, MAX_NAME_LENGTH, Memory, RawCall};

/// `JSRuntime`
mod runtime {
    pub const ATOMS: u32 = 568;
    pub const FRAME: u32 = 708;
}

/// `JSStackFrame`
mod frame {
    pub const CALLER: u32 = 0;
    pub const FUNCTION: u32 = 8;
    pub const NEXT_INSTRUCTION: u32 = 28;
}

/// `JSObject`
mod object {
    pub const CLASS: u32 = 10;
    pub const PROPERTIES: u32 = 16;
    pub const BYTECODE: u32 = 24;
    /// Plain, generator, async and async generator functions.
    pub const BYTECODE_CLASSES: [u16; 4] = [13, 17, 55, 59];
    /// Among a function's properties, after `length`.
    pub const NAME_PROPERTY: u32 = 8;
}

/// `JSFunctionBytecode`
mod code {
    pub const INSTRUCTIONS: u32 = 12;
    pub const NAME: u32 = 20;
    pub const FILE: u32 = 56;
    pub const LINE: u32 = 60;
    pub const COLUMN: u32 = 64;
    pub const LINE_TABLE_BYTES: u32 = 72;
    pub const LINE_TABLE: u32 = 76;
}

/// A `JSValue` is an address and then one of these.
const OBJECT_TAG: i32 = -1;
const STRING_TAG: i32 = -7;
const STRING_HEADER_BYTES: u32 = 16;
const MAX_FILE_NAME_LENGTH: usize = 4096;

pub(super) struct QuickJsCalls {
    /// By the name that QuickJS knows it by: each of the author's files, and where its lines came from.
    units: HashMap<String, (String, LineMap)>,
}

impl QuickJsCalls {
    pub fn new(units: Vec<Unit>, main_name: &str) -> QuickJsCalls {
        let entry = |Unit { name, path, lines, .. }| {
            let file = if name == LONE_NAME { main_name.to_owned() } else { path };
            (name, (file, lines))
        };
        let own = units.into_iter().filter(|unit| !unit.lines.is_hidden());
        QuickJsCalls { units: own.map(entry).collect() }
    }
}

impl CallReader for QuickJsCalls {
    fn innermost(&self, memory: Memory) -> Option<u32> {
        memory.word(memory.root, runtime::FRAME)
    }

    fn caller(&self, memory: Memory, at: u32) -> Option<u32> {
        memory.word(at, frame::CALLER)
    }

    fn raw(&self, memory: Memory, at: u32) -> Option<RawCall> {
        let function = value(memory, at, frame::FUNCTION, OBJECT_TAG)?;
        let class = memory.word(function, object::CLASS)? as u16;
        if !object::BYTECODE_CLASSES.contains(&class) {
            return None;
        }
        let code = memory.word(function, object::BYTECODE)?;
        // A method or an arrow function gets its name only when it is stored somewhere.
        let given_name = || {
            let properties = memory.word(function, object::PROPERTIES)?;
            value(memory, properties, object::NAME_PROPERTY, STRING_TAG)
        };
        let name = atom(memory, code, code::NAME).or_else(given_name).unwrap_or(0);
        let position = memory.word(at, frame::NEXT_INSTRUCTION)?;
        Some(RawCall { code, position, name, file: atom(memory, code, code::FILE)? })
    }

    fn call(&self, memory: Memory, raw: RawCall) -> Option<Call> {
        let unit = text(memory, raw.file, MAX_FILE_NAME_LENGTH)?;
        let (own_file, lines) = self.units.get(&unit)?;
        let start = (memory.word(raw.code, code::LINE)?, memory.word(raw.code, code::COLUMN)?);
        let (line, column) = reached(memory, raw, start).unwrap_or(start);
        let (file, line) = lines.author_place(line, column);
        let name = match text(memory, raw.name, MAX_NAME_LENGTH).unwrap_or_default() {
            name if name.is_empty() => "<anonymous>".to_owned(),
            name if name == "<eval>" => TOP_LEVEL.to_owned(),
            name => name,
        };
        let file = Some(file.unwrap_or(own_file).to_owned());
        let first_line = Some(lines.author_place(start.0, start.1).1);
        Some(Call { function: Function { name, file, line: first_line }, line: Some(line) })
    }
}

fn value(memory: Memory, address: u32, offset: u32, tag: i32) -> Option<u32> {
    memory.word(address, offset).filter(|_| memory.word(address, offset + 4) == Some(tag as u32))
}

/// The string of the atom that is stored there. Atom 0 is none.
fn atom(memory: Memory, address: u32, offset: u32) -> Option<u32> {
    let number = memory.word(address, offset).filter(|&number| number != 0)?;
    memory.word(memory.word(memory.root, runtime::ATOMS)?, number.checked_mul(4)?)
}

/// The start of a `JSString`, which is in Latin-1 or UTF-16.
fn text(memory: Memory, string: u32, most: usize) -> Option<String> {
    let (shape, kind) = (memory.word(string, 0)?, memory.word(string, 4)? >> 28 & 3);
    let holds_its_text = string != 0 && kind == 0;
    let (length, is_wide) = ((shape & i32::MAX as u32).min(most as u32), shape >> 31);
    let bytes = memory.bytes(string, STRING_HEADER_BYTES, length << is_wide)?;
    holds_its_text.then(|| match is_wide {
        0 => bytes.iter().copied().map(char::from).collect(),
        _ => {
            let units = bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes);
            String::from_utf16_lossy(&Vec::from_iter(units))
        }
    })
}

/// The line and column of the running instruction, or `None` before the first. The table lists steps
/// from the function's `start`: in instructions, lines and columns.
fn reached(memory: Memory, raw: RawCall, start: (u32, u32)) -> Option<(u32, u32)> {
    const SHORT_LINE_STEPS: u32 = 5;
    let field = |offset| memory.word(raw.code, offset);
    let target = raw.position.checked_sub(field(code::INSTRUCTIONS)?)?.checked_sub(1)?;
    let table = memory.bytes(field(code::LINE_TABLE)?, 0, field(code::LINE_TABLE_BYTES)?)?;
    let signed = |number: u32| (number >> 1).cast_signed() ^ -(number & 1).cast_signed();
    let mut table = BinaryReader::new(table, 0);
    let (mut at, mut place) = (0u32, start);
    while let Ok(first) = table.read_u8() {
        let (instructions, lines) = match u32::from(first).checked_sub(1) {
            Some(both) => (both / SHORT_LINE_STEPS, (both % SHORT_LINE_STEPS).cast_signed() - 1),
            None => (table.read_var_u32().ok()?, signed(table.read_var_u32().ok()?)),
        };
        let columns = signed(table.read_var_u32().ok()?);
        at = at.checked_add(instructions)?;
        if target < at {
            break;
        }
        place = (place.0.wrapping_add_signed(lines), place.1.wrapping_add_signed(columns));
    }
    Some(place)
}

//! Reads a script's running calls from CPython's memory. The offsets are those of version 3.13's
//! structures in WebAssembly.

use sutda_profile::{Call, Function};

use crate::runtimes::TOP_LEVEL;
use crate::seat::{CallReader, MAX_NAME_LENGTH, Memory, RawCall};

/// `PyThreadState`
const CURRENT_FRAME: u32 = 52;

/// `_PyInterpreterFrame`
mod frame {
    pub const CODE: u32 = 0;
    pub const CALLER: u32 = 4;
    pub const INSTRUCTION: u32 = 28;
    pub const OWNER: u32 = 38;
    /// The owner of a frame that only marks where C code called Python.
    pub const C_STACK: u8 = 3;
}

/// `PyCodeObject`
mod code {
    pub const FIRST_LINE: u32 = 44;
    pub const FILE: u32 = 80;
    pub const QUALIFIED_NAME: u32 = 88;
    pub const LINE_TABLE: u32 = 92;
    pub const INSTRUCTIONS: u32 = 124;
    pub const INSTRUCTION_BYTES: u32 = 2;
}

/// `PyBytesObject` and `PyCompactUnicodeObject`
mod string {
    pub const LENGTH: u32 = 8;
    pub const BYTES: u32 = 16;
    pub const STATE: u32 = 16;
    pub const ASCII: u32 = 20;
    pub const WIDE: u32 = 28;
}

/// Where the runtime mounts the author's files.
const PROJECT: &str = "/project/";
const MAX_FILE_NAME_LENGTH: usize = 4096;

pub(super) struct PythonCalls {
    /// A bot of one file runs under a fixed name, and this is its real one.
    pub lone_file: Option<String>,
}

impl CallReader for PythonCalls {
    fn innermost(&self, memory: Memory) -> Option<u32> {
        memory.word(memory.root, CURRENT_FRAME)
    }

    fn caller(&self, memory: Memory, at: u32) -> Option<u32> {
        memory.word(at, frame::CALLER)
    }

    fn raw(&self, memory: Memory, at: u32) -> Option<RawCall> {
        if memory.bytes(at, frame::OWNER, 1)? == [frame::C_STACK] {
            return None;
        }
        let (code, position) =
            (memory.word(at, frame::CODE)?, memory.word(at, frame::INSTRUCTION)?);
        let (name, file) =
            (memory.word(code, code::QUALIFIED_NAME)?, memory.word(code, code::FILE)?);
        Some(RawCall { code, position, name, file })
    }

    fn call(&self, memory: Memory, raw: RawCall) -> Option<Call> {
        let path = text(memory, raw.file, MAX_FILE_NAME_LENGTH)?;
        let path = path.strip_prefix(PROJECT)?;
        let first_line = memory.word(raw.code, code::FIRST_LINE)?;
        let name = match text(memory, raw.name, MAX_NAME_LENGTH)? {
            name if name == "<module>" => TOP_LEVEL.to_owned(),
            name => name,
        };
        let file = Some(self.lone_file.as_deref().unwrap_or(path).to_owned());
        let line = reached(memory, raw, first_line).unwrap_or(first_line).max(1);
        Some(Call { function: Function { name, file, line: Some(first_line) }, line: Some(line) })
    }
}

/// The start of a `str`, whose characters all have one, two or four bytes.
fn text(memory: Memory, address: u32, most: usize) -> Option<String> {
    let state = memory.word(address, string::STATE)?;
    let (width, is_compact, is_ascii) = (state >> 2 & 7, state >> 5 & 1 == 1, state >> 6 & 1 == 1);
    let length = memory.word(address, string::LENGTH)?.min(most as u32);
    let start = if is_ascii { string::ASCII } else { string::WIDE };
    let bytes = memory.bytes(address, start, length * width)?;
    let character = |bytes: &[u8]| {
        let number = bytes.iter().rfold(0, |higher, &byte| higher << 8 | u32::from(byte));
        char::from_u32(number).unwrap_or(char::REPLACEMENT_CHARACTER)
    };
    let is_known = is_compact && [1, 2, 4].contains(&width);
    is_known.then(|| bytes.chunks(width as usize).map(character).collect())
}

/// The line of the running instruction. CPython's Objects/locations.md describes the table: each entry
/// starts with the only byte that has its top bit set, which gives its form and its instructions.
fn reached(memory: Memory, raw: RawCall, first_line: u32) -> Option<u32> {
    let offset = raw.position.checked_sub(raw.code)?.checked_sub(code::INSTRUCTIONS)?;
    let target = offset / code::INSTRUCTION_BYTES;
    let table = memory.word(raw.code, code::LINE_TABLE)?;
    let table = memory.bytes(table, string::BYTES, memory.word(table, string::LENGTH)?)?;
    let (mut end, mut line) = (0, first_line);
    for entry in table.chunk_by(|_, next| next & 0x80 == 0) {
        line = line.wrapping_add_signed(match entry[0] >> 3 & 15 {
            form @ 10..=12 => i32::from(form - 10),
            13 | 14 => signed_number(&entry[1..]),
            _ => 0,
        });
        end += u32::from(entry[0] & 7) + 1;
        if target < end {
            return Some(line);
        }
    }
    None
}

/// Six bits to a byte, lowest first. The seventh says that more follow, and the lowest of all is the sign.
fn signed_number(bytes: &[u8]) -> i32 {
    let length = bytes.iter().position(|byte| byte & 0x40 == 0).map_or(0, |last| last + 1);
    let number =
        bytes[..length].iter().rfold(0, |higher, byte| higher << 6 | u32::from(byte & 0x3f));
    let size = (number >> 1).cast_signed();
    if number & 1 == 1 { -size } else { size }
}

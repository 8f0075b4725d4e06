//! A script's running calls, read from its interpreter's memory.
//!
//! Asking the interpreter would cost the script fuel, and after a trap it can no longer be asked.

use std::sync::Arc;

use sutda_profile::Call;
use wasmtime::StoreContext;
use wasmtime::component::WasmList;

use super::State;

/// More than fit on an interpreter's stack. Damaged memory could link its frames in a circle.
const MAX_DEPTH: usize = 100_000;

/// A frame as its interpreter has it: the same numbers always mean the same [`Call`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RawCall {
    pub code: u32,
    pub position: u32,
    /// With these, code that was freed is not mistaken for what took its place.
    pub name: u32,
    pub file: u32,
}

/// Knows one interpreter's structures, and one script's files.
pub(crate) trait CallReader: Send + Sync {
    /// The address of the innermost frame, or 0 if nothing runs.
    fn innermost(&self, memory: Memory) -> Option<u32>;

    /// The address of the frame that called this one, or 0.
    fn caller(&self, memory: Memory, frame: u32) -> Option<u32>;

    /// `None` for a frame that runs no script. It must be quick.
    fn raw(&self, memory: Memory, frame: u32) -> Option<RawCall>;

    /// `None` unless the author wrote the function.
    fn call(&self, memory: Memory, raw: RawCall) -> Option<Call>;
}

/// A runtime's memory. It may hold anything, so every read can fail.
#[derive(Clone, Copy)]
pub(crate) struct Memory<'a> {
    bytes: &'a [u8],
    /// The address of the interpreter's own state.
    pub root: u32,
}

impl<'a> Memory<'a> {
    pub fn bytes(self, address: u32, offset: u32, length: u32) -> Option<&'a [u8]> {
        self.bytes.get(address.checked_add(offset)? as usize..)?.get(..length as usize)
    }

    pub fn word(self, address: u32, offset: u32) -> Option<u32> {
        Some(u32::from_le_bytes(self.bytes(address, offset, 4)?.try_into().ok()?))
    }
}

/// What a runtime has last shown of itself.
pub(crate) struct ShownMemory {
    pub bytes: WasmList<u8>,
    pub root: u32,
}

pub(super) struct ScriptCalls<'a> {
    reader: &'a Arc<dyn CallReader>,
    memory: Memory<'a>,
}

impl<'a> ScriptCalls<'a> {
    /// `None` for a compiled bot, and for a runtime from before they showed their memory.
    pub fn of(store: &'a StoreContext<'a, State>) -> Option<ScriptCalls<'a>> {
        let state = store.data();
        let (reader, shown) = state.call_reader.as_ref().zip(state.shown_memory.as_ref())?;
        let memory = Memory { bytes: shown.bytes.as_le_slice(store), root: shown.root };
        Some(ScriptCalls { reader, memory })
    }

    /// Innermost first.
    pub fn running(&self) -> impl Iterator<Item = RawCall> {
        let ScriptCalls { reader, memory } = *self;
        let frames = std::iter::successors(reader.innermost(memory), move |&frame| {
            reader.caller(memory, frame)
        });
        let frames = frames.take_while(|&frame| frame != 0).take(MAX_DEPTH);
        frames.filter_map(move |frame| reader.raw(memory, frame))
    }

    pub fn call(&self, raw: RawCall) -> Option<Call> {
        self.reader.call(self.memory, raw)
    }
}

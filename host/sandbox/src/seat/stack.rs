//! Telling an overflowed stack from any other bad address.
//!
//! Compiled code keeps a second stack in its own memory. It grows down towards address 0, and
//! running off it traps only as an access out of bounds.

use wasmtime::{Error, FrameInfo, Mutability, Store, Trap, ValType, WasmCoreDump};

use super::State;
use super::backtrace::{MAX_FRAMES, frames};

const STACK_ALIGNMENT: i32 = 16;
/// A function that calls no other may use this much without moving the stack pointer.
const RED_ZONE_BYTES: i32 = 128;

const NESTS_TOO_DEEPLY: &str = "overflowed its stack: its calls nest too deeply";
const HOLDS_TOO_MUCH: &str = "overflowed its stack: its local variables are too large";

/// What to tell the author, if the error is an overflow of either stack.
pub(super) fn overflow(store: &mut Store<State>, error: &Error) -> Option<&'static str> {
    match error.downcast_ref::<Trap>()? {
        Trap::StackOverflow => Some(NESTS_TOO_DEEPLY),
        Trap::MemoryOutOfBounds => {
            let pointer = stack_pointer(store, error)?;
            let is_off = pointer < 0 || pointer < RED_ZONE_BYTES && is_just_below_zero(error);
            let why = if is_recursing(error) { NESTS_TOO_DEEPLY } else { HOLDS_TOO_MUCH };
            (is_off && pointer % STACK_ALIGNMENT == 0).then_some(why)
        }
        _ => None,
    }
}

/// LLVM's linker makes it a module's first global.
fn stack_pointer(store: &mut Store<State>, error: &Error) -> Option<i32> {
    let globals = error.downcast_ref::<WasmCoreDump>()?.globals();
    let pointer = globals.iter().find(|global| {
        let kind = global.ty(&*store);
        kind.mutability() == Mutability::Var && matches!(kind.content(), ValType::I32)
    });
    pointer?.get(store).i32()
}

fn is_recursing(error: &Error) -> bool {
    let mut functions: Vec<_> = frames(error).iter().map(FrameInfo::func_index).collect();
    functions.sort_unstable();
    functions.len() >= MAX_FRAMES || functions.windows(3).any(|three| three[0] == three[2])
}

/// wasmtime gives the address only as text.
fn is_just_below_zero(error: &Error) -> bool {
    error.chain().any(|cause| {
        let text = cause.to_string();
        let rest = text.strip_prefix("memory fault at wasm address 0x");
        let address = rest.and_then(|rest| u32::from_str_radix(rest.split(' ').next()?, 16).ok());
        address.is_some_and(|address| (-RED_ZONE_BYTES..0).contains(&address.cast_signed()))
    })
}

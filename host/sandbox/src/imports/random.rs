//! Random numbers, all from the seat's own stream.

use rand_chacha::rand_core::Rng;
use wasmtime::component::Linker;

use super::{Caller, wasi};
use crate::seat::{State, charge};

/// The host makes the bytes before the bot's memory limit can object to them.
const MAX_BYTES: u64 = 1 << 20;

pub(super) fn link(linker: &mut Linker<State>) -> wasmtime::Result<()> {
    for (interface, prefix) in [("random", "get"), ("insecure", "get-insecure")] {
        let mut random = wasi(linker, &format!("random/{interface}"))?;
        random.func_wrap(&format!("{prefix}-random-bytes"), bytes)?;
        random.func_wrap(&format!("{prefix}-random-u64"), |mut caller: Caller, ()| {
            Ok((number(&mut caller)?,))
        })?;
    }
    wasi(linker, "random/insecure-seed")?.func_wrap("insecure-seed", |mut caller: Caller, ()| {
        Ok(((number(&mut caller)?, number(&mut caller)?),))
    })
}

fn number(caller: &mut Caller) -> wasmtime::Result<u64> {
    charge(caller, |prices| prices.query)?;
    Ok(caller.data_mut().random.next_u64())
}

fn bytes(mut caller: Caller, (length,): (u64,)) -> wasmtime::Result<(Vec<u8>,)> {
    charge(&mut caller, |prices| prices.call_with(length as usize))?;
    if length > MAX_BYTES {
        wasmtime::bail!("asked for {length} random bytes at once, and the limit is {MAX_BYTES}");
    }
    let mut bytes = vec![0; length as usize];
    caller.data_mut().random.fill_bytes(&mut bytes);
    Ok((bytes,))
}

//! What a bot of any game can import.
//!
//! wasmtime-wasi supplies the empty machine: no files, sockets or arguments. Whatever would touch
//! real time, real chance, real streams or the environment is replaced here, and priced.

mod clocks;
mod random;
mod services;
mod streams;

use wasmtime::component::{ComponentNamedList, Lift, Linker, LinkerInstance, Lower};
use wasmtime::{Engine, StoreContextMut};

use crate::seat::State;

/// A replacement at any other version would link, and silently leave the original in place.
const WASI_VERSION: &str = "0.2.12";

pub(crate) type Caller<'a> = StoreContextMut<'a, State>;

pub(crate) fn linker(engine: &Engine) -> wasmtime::Result<Linker<State>> {
    let mut linker = Linker::new(engine);
    wasmtime_wasi::p2::add_to_linker_sync(&mut linker)?;
    linker.allow_shadowing(true);
    clocks::link(&mut linker)?;
    random::link(&mut linker)?;
    streams::link(&mut linker)?;
    services::link(&mut linker)?;
    wasi(&mut linker, "cli/environment")?.func_wrap("get-environment", environment)?;
    Ok(linker)
}

/// A bot's parameters. Like the calls of the empty machine, it is paid for at the next chance.
fn environment(mut caller: Caller, (): ()) -> wasmtime::Result<(Vec<(String, String)>,)> {
    let State { params, meter, .. } = caller.data_mut();
    let bytes = params.iter().map(|(name, value)| name.len() + value.len()).sum();
    meter.owe(meter.prices.call_with(bytes));
    Ok((params.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),))
}

fn wasi<'a>(
    linker: &'a mut Linker<State>,
    name: &str,
) -> wasmtime::Result<LinkerInstance<'a, State>> {
    linker.instance(&format!("wasi:{name}@{WASI_VERSION}"))
}

/// Defines a function that costs one call and always gives the same answer.
fn constant<Params, Answer>(
    interface: &mut LinkerInstance<State>,
    name: &str,
    answer: fn() -> Answer,
) -> wasmtime::Result<()>
where
    Params: ComponentNamedList + Lift + 'static,
    Answer: Lower + 'static,
{
    interface.func_wrap(name, move |mut caller: Caller, _: Params| {
        crate::seat::charge(&mut caller, |prices| prices.call)?;
        Ok((answer(),))
    })
}

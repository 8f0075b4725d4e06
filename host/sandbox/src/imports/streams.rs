//! An empty stdin, and stdout and stderr into the log.
//!
//! With no files or sockets these are the only streams, so a handle needs no table: its number says
//! which stream it is.

use wasmtime::component::{Linker, Resource, ResourceType, WasmList, WasmStr};
use wasmtime_wasi::p2::bindings::sockets::ip_name_lookup::ResolveAddressStream;
use wasmtime_wasi::p2::bindings::sockets::network::ErrorCode;
use wasmtime_wasi::p2::bindings::sync::io::streams::StreamError;
use wasmtime_wasi::p2::{DynInputStream, DynOutputStream, Network};

use super::clocks::ready_at;
use super::{Caller, constant, wasi};
use crate::seat::{State, Stream, charge};

const WRITE_PERMIT_BYTES: u64 = 1 << 20;

type Input = Resource<DynInputStream>;
type Output = Resource<DynOutputStream>;
type Answer<T> = Result<T, StreamError>;

pub(super) fn link(linker: &mut Linker<State>) -> wasmtime::Result<()> {
    constant::<(), _>(&mut wasi(linker, "cli/stdin")?, "get-stdin", || Input::new_own(0))?;
    constant::<(), _>(&mut wasi(linker, "cli/stdout")?, "get-stdout", || {
        Output::new_own(Stream::Stdout as u32)
    })?;
    constant::<(), _>(&mut wasi(linker, "cli/stderr")?, "get-stderr", || {
        Output::new_own(Stream::Stderr as u32)
    })?;

    let mut io = wasi(linker, "io/streams")?;
    let close = |mut caller: Caller, _| charge(&mut caller, |prices| prices.call).map(drop);
    io.resource("input-stream", ResourceType::host::<DynInputStream>(), close)?;
    io.resource("output-stream", ResourceType::host::<DynOutputStream>(), close)?;
    let input = |name: &str| format!("[method]input-stream.{name}");
    let output = |name: &str| format!("[method]output-stream.{name}");
    for blocking in ["", "blocking-"] {
        let (read, skip) = (input(&format!("{blocking}read")), input(&format!("{blocking}skip")));
        constant::<(Input, u64), Answer<Vec<u8>>>(&mut io, &read, || Err(StreamError::Closed))?;
        constant::<(Input, u64), Answer<u64>>(&mut io, &skip, || Err(StreamError::Closed))?;
        let (splice, flush) = (format!("{blocking}splice"), format!("{blocking}flush"));
        constant::<(Output, Input, u64), Answer<u64>>(&mut io, &output(&splice), || {
            Err(StreamError::Closed)
        })?;
        constant::<(Output,), Answer<()>>(&mut io, &output(&flush), || Ok(()))?;
    }
    constant::<(Output,), Answer<u64>>(&mut io, &output("check-write"), || Ok(WRITE_PERMIT_BYTES))?;
    io.func_wrap(&output("write"), write)?;
    io.func_wrap(&output("blocking-write-and-flush"), write)?;
    io.func_wrap(&output("write-zeroes"), write_zeroes)?;
    io.func_wrap(&output("blocking-write-zeroes-and-flush"), write_zeroes)?;
    io.func_wrap(&input("subscribe"), |caller: Caller, _: (Input,)| ready_at(caller, 0))?;
    io.func_wrap(&output("subscribe"), |caller: Caller, _: (Output,)| ready_at(caller, 0))?;

    // The original would copy and parse a name of any length for a flat price.
    constant::<(Resource<Network>, WasmStr), Result<Resource<ResolveAddressStream>, _>>(
        &mut wasi(linker, "sockets/ip-name-lookup")?,
        "resolve-addresses",
        || Err(ErrorCode::PermanentResolverFailure),
    )
}

fn stream_of(output: &Output) -> Stream {
    if output.rep() == Stream::Stderr as u32 { Stream::Stderr } else { Stream::Stdout }
}

fn write(
    mut caller: Caller,
    (output, bytes): (Output, WasmList<u8>),
) -> wasmtime::Result<(Answer<()>,)> {
    charge(&mut caller, |prices| prices.call_with(bytes.len()))?;
    let bytes = bytes.as_le_slice(&caller).to_vec();
    caller.data_mut().log.write(stream_of(&output), &bytes);
    Ok((Ok(()),))
}

fn write_zeroes(
    mut caller: Caller,
    (output, count): (Output, u64),
) -> wasmtime::Result<(Answer<()>,)> {
    charge(&mut caller, |prices| prices.call_with(count as usize))?;
    let zeroes = vec![0; count.min(WRITE_PERMIT_BYTES) as usize];
    caller.data_mut().log.write(stream_of(&output), &zeroes);
    Ok((Ok(()),))
}

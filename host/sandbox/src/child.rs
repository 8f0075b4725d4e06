//! The process in which a stranger's file is compiled. The `compiler` module starts it.

use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::time::Duration;
use std::{panic, process, thread};

use sutda_rules::Catalogue;
use sutda_system::process::{become_expendable, cpu_time};
use wasmtime::Engine;

use crate::compile_job::{
    Job, MEMORY_BYTES, OUT_OF_TIME_EXIT_CODE, Request, compiler_version, pack, unpack,
};
use crate::refusal::Reason;
use crate::wasmtime_config::Target;
use crate::{component, runtimes};

const TIME_CHECK: Duration = Duration::from_millis(10);
/// It decides how deeply a file may nest, so it must not be the main thread's, which differs by system.
const STACK_BYTES: usize = 8 << 20;

/// A module with two empty functions, which is enough for wasmtime to start its threads.
const TINY_MODULE: &[u8] =
    b"\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x03\x03\x02\0\0\x0a\x07\x02\x02\0\x0b\x02\0\x0b";

/// Does one job for a parent. See [`crate::Options::compiler`].
pub fn child_main() -> ExitCode {
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(serve);
    let served = worker.and_then(|it| it.join().unwrap_or_else(|why| panic::resume_unwind(why)));
    let Err(error) = served else { return ExitCode::SUCCESS };
    let _ = write!(io::stdout(), "{error}");
    ExitCode::FAILURE
}

/// An error is the machine's. What is wrong with the file is part of the answer.
fn serve() -> io::Result<()> {
    become_expendable(MEMORY_BYTES)?;
    let mut message = Vec::new();
    io::stdin().read_to_end(&mut message)?;
    let (request, input): (Request<Job>, _) = unpack(&message)?;
    if request.compiler != compiler_version() {
        return Err(io::Error::other("it was replaced by another release while running"));
    }
    exit_after(request.cpu_time)?;

    let result = match request.job {
        Job::Bot { game, target, is_for_profile } => {
            let game = Catalogue::with_interface(&game).ok_or(io::ErrorKind::Unsupported)?;
            component::compile(&working_engine(target)?, game, input, is_for_profile)
        }
        Job::Runtime { target } => match runtimes::componentize(input) {
            Ok(runtime) => component::precompile(&working_engine(target)?, &runtime),
            Err(why) => Err(Reason::new(why.to_string(), "Run `cargo xtask embed`.")),
        },
        Job::Translate { language } => match runtimes::language_named(&language) {
            Some(language) => language.translate(input),
            None => return Err(io::Error::other(format!("it has no {language}"))),
        },
    };
    let bytes = result.as_deref().unwrap_or_default();
    pack(io::stdout().lock(), &result.as_ref().map(drop), bytes)
}

/// wasmtime panics if it cannot start its threads. Trying it first keeps that from being put down
/// to the file.
fn working_engine(target: Target) -> io::Result<Engine> {
    let try_out = || {
        let engine = Engine::new(&target.config())?;
        engine.precompile_module(TINY_MODULE).map(|_| engine)
    };
    panic::catch_unwind(try_out)
        .map_err(|_| io::Error::other("it cannot start its threads"))?
        .map_err(|error| io::Error::other(format!("{error:#}")))
}

/// The child times itself, so the limit holds even if its parent is killed. The system's own limit
/// would count only whole seconds.
fn exit_after(limit: Duration) -> io::Result<()> {
    let watch = move || {
        while cpu_time() <= limit {
            thread::sleep(TIME_CHECK);
        }
        process::exit(OUT_OF_TIME_EXIT_CODE);
    };
    thread::Builder::new().spawn(watch).map(drop)
}

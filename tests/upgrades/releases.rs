//! Later releases, as this test program under other names.

use std::convert::Infallible;
use std::path::PathBuf;
use std::{env, fs};

use sutda_sandbox::{EngineParts, Prices, Runtime};
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{Function, Module};

use crate::common::kept_between_runs;

#[derive(Clone, Copy, Debug)]
pub enum Release {
    /// It adds a JavaScript runtime.
    NewRuntime,
    /// It adds that and a price list.
    NewPrices,
    /// It has only those two, as if wasmtime could no longer count fuel in the old way.
    NothingOld,
}

impl Release {
    const ALL: [Release; 3] = [Release::NewRuntime, Release::NewPrices, Release::NothingOld];

    /// The release that this process was started as, if any.
    pub fn running() -> Option<Release> {
        let program = env::current_exe().unwrap();
        Release::ALL.into_iter().find(|release| program.ends_with(format!("{release:?}")))
    }

    pub fn install_all() {
        for release in Release::ALL {
            let _ = fs::remove_file(release.binary());
            fs::hard_link(env::current_exe().unwrap(), release.binary()).unwrap();
        }
    }

    pub fn binary(self) -> PathBuf {
        kept_between_runs(&format!("{self:?}"))
    }

    pub fn parts(self) -> EngineParts {
        let mut parts = EngineParts::released();
        let latest =
            *parts.runtimes.iter().rfind(|runtime| runtime.language == "javascript").unwrap();
        let runtime = Runtime { revision: 99, module: slower(latest.module), ..latest };
        let prices = Prices {
            compiled_multiple: 50,
            revision: 99,
            query: 131,
            call: 707,
            byte: 3,
            score: 170_001,
            slow_instruction: 61,
            draws_clocks: true,
        };
        match self {
            Release::NewRuntime => {}
            Release::NewPrices => parts.prices.push(prices),
            Release::NothingOld => {
                parts.prices = vec![prices];
                parts.runtimes.retain(|old| old.language != runtime.language);
            }
        }
        parts.runtimes.push(runtime);
        parts
    }
}

/// The same module, with one more unit of fuel for every call.
fn slower(module: &[u8]) -> &'static [u8] {
    let mut padded = Module::new();
    Padder.parse_core_module(&mut padded, wasmparser::Parser::new(0), module).unwrap();
    padded.finish().leak()
}

struct Padder;

impl Reencode for Padder {
    type Error = Infallible;

    fn new_function_with_parsed_locals(
        &mut self,
        body: &wasmparser::FunctionBody,
    ) -> Result<Function, reencode::Error> {
        let mut function = reencode::utils::new_function_with_parsed_locals(self, body)?;
        function.instructions().i32_const(0).drop();
        Ok(function)
    }
}

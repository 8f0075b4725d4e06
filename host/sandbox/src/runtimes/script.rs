//! A script on its way to being admitted, and the seats in which a runtime works on it.

use std::sync::Arc;

use sutda_project::Project;
use sutda_rules::{Failure, GameInfo, Limits, Stop, VoidCause};
use wasmtime::Store;
use wasmtime::component::{ComponentNamedList, Instance, Lift, Lower, TypedFunc};

use super::Runtime;
use super::program::CompiledScript;
use crate::compiler::Compiler;
use crate::error::HostError;
use crate::refusal::{Reason, Rejection};
use crate::seat::{Allowance, Code, Seat, SeatSetup, State};

/// Enough for the largest script. They are not the game's limits: compiling is no part of a game.
const COMPILE_FUEL: u64 = 20_000_000_000;
const COMPILE_MEMORY: u64 = 512 << 20;

pub(crate) struct Script<'a> {
    pub game: &'a GameInfo,
    /// Without its folders.
    pub file_name: &'a str,
    /// The main file's.
    pub bytes: &'a [u8],
    /// `None` for a bot of one file.
    pub project: Option<&'a Project>,
    /// See [`crate::AdmitOptions::is_stored`].
    pub is_stored: bool,
    pub runtime: &'a Runtime,
    /// The revision of its [`super::Translator`], if it needs one.
    pub translator: Option<u32>,
    /// The runtime, compiled.
    pub code: &'a Code,
    pub compiler: &'a Compiler,
    /// For the seats in which the script is examined.
    pub setup: SeatSetup,
}

/// An instance of a runtime, whose functions for admission can be called.
pub(super) struct Tools<'a> {
    code: &'a Code,
    store: &'a mut Store<State>,
    instance: Instance,
}

impl Tools<'_> {
    /// `interface` and `function` are as guest-sdk/script/wit/script.wit names them.
    pub fn call<Given, Answer>(
        &mut self,
        interface: &str,
        function: &str,
        given: Given,
    ) -> wasmtime::Result<Answer>
    where
        Given: ComponentNamedList + Lower,
        (Answer,): ComponentNamedList + Lift,
    {
        let index = self.code.export(&format!("sutda-host:script/{interface}"), function);
        let index = index.expect("the runtime has its tools");
        let function: TypedFunc<Given, (Answer,)> =
            self.instance.get_typed_func(&mut *self.store, index)?;
        Ok(function.call(&mut *self.store, given)?.0)
    }
}

impl Script<'_> {
    /// What messages call the main file.
    pub(super) fn main_name(&self) -> &str {
        self.project.map_or(self.file_name, |project| &project.main)
    }

    /// Makes a refusal name the file of a project that it is about.
    pub fn placed(&self, rejection: Rejection) -> Rejection {
        if self.project.is_some() {
            rejection.map_reason(Reason::within_project)
        } else {
            rejection
        }
    }

    pub(super) fn program(&self) -> CompiledScript {
        CompiledScript { game: self.game.interface.to_owned(), ..CompiledScript::default() }
    }

    /// Runs the runtime's compiler, which can fetch `input`. None of the author's code runs.
    pub(super) fn compile<T>(
        &self,
        input: CompiledScript,
        work: impl FnOnce(&mut Tools) -> wasmtime::Result<T>,
    ) -> Result<T, Rejection> {
        let limits = Limits { startup: COMPILE_FUEL, memory: COMPILE_MEMORY, ..Limits::default() };
        let code = &self.code.running(Arc::new(input));
        let mut seat = Seat::new(code, SeatSetup { limits, ..self.setup.clone() });
        let answer = seat.call(Allowance::StartUp, |store| {
            let instance = code.component.instantiate(&mut *store)?;
            work(&mut Tools { code, store, instance })
        });
        answer.map_err(|stop| match stop {
            Stop::Void(VoidCause::Cancelled) => Rejection::Cancelled,
            Stop::Void(VoidCause::Host(why)) => HostError::DuringCall(why).into(),
            Stop::Void(how) => {
                Reason::new(format!("compiling it {how}"), "Make it smaller.").into()
            }
            Stop::Failed(Failure { kind, .. }) => {
                let cause = format!("the compiler {} on it", kind.summary());
                Reason::new(cause, "Simplify its largest or most deeply nested part.").into()
            }
        })
    }

    /// Runs the script's top level as a game would, and then `work`.
    pub(super) fn examine<T>(
        &self,
        program: &CompiledScript,
        work: impl FnOnce(&mut Tools) -> wasmtime::Result<T>,
    ) -> Result<Result<T, Stop>, Rejection> {
        let code = &self.code.running(Arc::new(program.clone()));
        let mut seat = Seat::new(code, self.setup.clone());
        match seat.start(code, |store, instance| work(&mut Tools { code, store, instance })) {
            Err(Stop::Void(VoidCause::Cancelled)) => Err(Rejection::Cancelled),
            Err(Stop::Void(VoidCause::Host(why))) => Err(HostError::DuringCall(why).into()),
            other => Ok(other),
        }
    }

    /// A refusal for a failure at start-up that would be the same in every game.
    pub(super) fn refusal_for(&self, failure: &Failure, cure: impl Into<String>) -> Reason {
        let cause = failure.message.lines().next().unwrap_or_default();
        let place = failure.line.map(|line| format!(" ({}:{line})", self.file_name));
        match place.and_then(|place| cause.strip_suffix(&place)) {
            Some(cause) if self.project.is_none() => Reason::new(cause, cure).at(failure.line),
            _ => Reason::new(cause, cure),
        }
    }
}

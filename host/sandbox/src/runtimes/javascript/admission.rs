//! Compiles a script and looks for its hooks. Both run inside the sandbox.

use std::sync::Arc;

use sutda_rules::{Catalogue, Failure, GameInfo, Limits, Stop, VoidCause, text};
use wasmtime::component::{ComponentType, Lift};

use super::line_map::LineMap;
use super::program::CompiledScript;
use super::syntax::syntax_error;
use super::typescript::Stripped;
use crate::compile_job::Job;
use crate::error::HostError;
use crate::refusal::{Reason, Rejection};
use crate::runtimes::decode::decode;
use crate::runtimes::{Prepared, Script};
use crate::seat::{Allowance, Code, Program, Seat, SeatSetup};

const TOOLS: &str = "sutda-host:script/tools";
/// Enough for the largest script. They are not the game's limits: compiling is no part of a game.
const COMPILE_FUEL: u64 = 20_000_000_000;
const COMPILE_MEMORY: u64 = 512 << 20;
const MAX_NEAR_MISSES: usize = 20;

#[derive(ComponentType, Lift)]
#[component(record)]
struct SyntaxError {
    message: String,
    line: u32,
}

pub(super) fn prepare(script: &Script) -> Result<Prepared, Rejection> {
    let (source, encoding_note) = decode(script.bytes)?;
    let stripped = script.translator.map(|revision| strip_types(script, revision, &source));
    let stripped = stripped.transpose()?;
    let same_lines = LineMap::default();
    let (code, lines) = stripped.as_ref().map_or((&source, &same_lines), |s| (&s.code, &s.lines));

    let bytecode = compile(script, code)?.map_err(|SyntaxError { message, line }| {
        let line = lines.author_line(line);
        let imports = || line_of(&source, "import").filter(|_| message.contains("cannot import"));
        syntax_error(&source, &message, line.or_else(imports))
    })?;
    let program: Program = Arc::new(CompiledScript {
        game: script.game.name.to_owned(),
        bytecode,
        // A record holds no path.
        file_name: script.file_name.rsplit('/').next().unwrap_or_default().to_owned(),
        line_map: lines.for_runtime(script.runtime.revision),
    });
    let hook_notes = check_hooks(script, &script.code.running(Arc::clone(&program)), &source)?;
    Ok(Prepared { program, notes: encoding_note.into_iter().chain(hook_notes).collect() })
}

fn strip_types(script: &Script, revision: u32, source: &str) -> Result<Stripped, Rejection> {
    let job = Job::Translate { language: script.runtime.language.to_owned(), revision };
    let answer = script.compiler.run(&job, source.as_bytes(), script.setup.cancel.as_deref())?;
    Ok(serde_json::from_slice(&answer)
        .map_err(|error| script.compiler.unreachable(error.into()))?)
}

fn compile(script: &Script, code: &str) -> Result<Result<Vec<u8>, SyntaxError>, Rejection> {
    let limits = Limits { startup: COMPILE_FUEL, memory: COMPILE_MEMORY, ..Limits::default() };
    let index = script.code.export(TOOLS, "compile").expect("the runtime has its tools");
    let mut seat = Seat::new(script.code, SeatSetup { limits, ..script.setup.clone() });
    let compiled = seat.call(Allowance::StartUp, |store| {
        let instance = script.code.component.instantiate(&mut *store)?;
        instance.get_typed_func::<(&str,), (_,)>(&mut *store, index)?.call(store, (code,))
    });
    match compiled {
        Ok((answer,)) => Ok(answer),
        Err(Stop::Void(VoidCause::Cancelled)) => Err(Rejection::Cancelled),
        Err(Stop::Void(VoidCause::Host(why))) => Err(HostError::DuringCall(why).into()),
        Err(Stop::Void(VoidCause::Watchdog(how))) => {
            Err(Reason::new(format!("compiling it {how}"), "Make it smaller.").into())
        }
        Err(Stop::Failed(Failure { kind, .. })) => {
            let cause = format!("the JavaScript compiler {} on it", kind.summary());
            Err(Reason::new(cause, "Simplify its largest or most deeply nested part.").into())
        }
    }
}

/// Refuses a script that cannot move, and returns notes on optional hooks that look misspelt.
fn check_hooks(script: &Script, code: &Code, source: &str) -> Result<Vec<String>, Rejection> {
    let game = script.game;
    let mut names: Vec<&str> =
        Catalogue::built_in().iter().flat_map(|game| &game.hooks).map(String::as_str).collect();
    for word in words(source) {
        let is_near = game.hooks.iter().any(|hook| is_near_miss(word, hook));
        if is_near && !names.contains(&word) && names.len() < MAX_NEAR_MISSES + game.hooks.len() {
            names.push(word);
        }
    }
    let index = code.export(TOOLS, "defines").expect("the runtime has its tools");
    let defined = Seat::new(code, script.setup.clone()).start(code, |store, instance| {
        let defines = instance.get_typed_func::<(&str,), (bool,)>(&mut *store, index)?;
        let mut defined = Vec::new();
        for name in names {
            defined.extend(defines.call(&mut *store, (name,))?.0.then_some(name));
        }
        Ok(defined)
    });
    let defined = match defined {
        Ok(defined) => defined,
        Err(Stop::Void(VoidCause::Cancelled)) => return Err(Rejection::Cancelled),
        Err(Stop::Void(VoidCause::Host(why))) => return Err(HostError::DuringCall(why).into()),
        // A top level that fails does so in each game, as a compiled bot's start-up would.
        Err(_) => return Ok(Vec::new()),
    };

    let mut notes = Vec::new();
    for hook in game.hooks.iter().filter(|hook| !defined.contains(&hook.as_str())) {
        let near_miss = defined
            .iter()
            .find(|name| !game.hooks.iter().any(|hook| hook == *name) && is_near_miss(name, hook));
        if game.move_hooks.contains(hook) {
            return Err(missing(game, hook, near_miss.copied(), &defined, source).into());
        }
        notes.extend(near_miss.map(|name| format!("{name} is never called; did you mean {hook}?")));
    }
    Ok(notes)
}

fn missing(
    game: &GameInfo,
    hook: &str,
    near_miss: Option<&str>,
    defined: &[&str],
    source: &str,
) -> Reason {
    let cause = format!("it has no function {hook}, which every {} bot needs", game.title);
    let fits = |other: &&Arc<GameInfo>| {
        other.move_hooks.iter().all(|hook| defined.contains(&hook.as_str()))
    };
    if let Some(name) = near_miss {
        Reason::new(cause, format!("Did you mean {hook} where it says {name}?"))
            .at(line_of(source, name))
    } else if let Some(other) = Catalogue::built_in().iter().find(fits) {
        Reason::other_game(other, game)
    } else if let Some(line) = line_of(source, hook) {
        let cure = "The name is here, but not as a function at the top level or among the exports.";
        Reason::new(cause, cure).at(Some(line))
    } else {
        Reason::new(cause, format!("Add `function {hook}(...) {{ ... }}` at the top level."))
            .at(Some(1))
    }
}

fn words(source: &str) -> impl Iterator<Item = &str> {
    source.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn is_near_miss(word: &str, hook: &str) -> bool {
    let bare = |name: &str| name.replace('_', "");
    word.len().abs_diff(hook.len()) <= 3 && text::closest(&bare(word), [&*bare(hook)]).is_some()
}

/// The first line outside a comment that has the word, or failing that the first of all.
fn line_of(source: &str, word: &str) -> Option<u32> {
    let lines =
        (1..).zip(source.lines()).filter(|(_, line)| words(line).any(|found| found == word));
    lines
        .min_by_key(|(_, line)| line.trim_start().starts_with(['/', '*']))
        .map(|(number, _)| number)
}

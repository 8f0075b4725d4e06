//! Compiles a script and looks for its hooks. Both run inside the sandbox.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use sutda_rules::{Failure, GAMES, GameInfo, Limits, Stop, VoidCause, text};
use wasmtime::component::{ComponentType, Lift};

use super::decode::decode;
use super::line_map::LineMap;
use super::{Program, typescript};
use crate::admit::{Reason, Rejection};
use crate::bot::{Parts, export_index};
use crate::child::Job;
use crate::seat::Allowance;
use crate::{FileKind, HostError, Sandbox, sha256};

const TOOLS: &str = "sutda-host:script/tools";
/// Enough for the largest script. They are not the game's limits: compiling is no part of a game.
const COMPILE_FUEL: u64 = 20_000_000_000;
const COMPILE_MEMORY: u64 = 512 << 20;
const LONGEST_QUOTE: usize = 100;
const MOST_NEAR_MISSES: usize = 20;

#[derive(ComponentType, Lift)]
#[component(record)]
struct SyntaxError {
    message: String,
    line: u32,
}

pub(crate) fn admit(
    sandbox: &Sandbox,
    game: &'static GameInfo,
    file_name: &str,
    kind: FileKind,
    bytes: &[u8],
    cancel: Option<&Arc<AtomicBool>>,
) -> Result<Parts, Rejection> {
    let (source, encoding_note) = decode(bytes)?;
    let stripped = match kind {
        FileKind::TypeScript => {
            let (compiler, cancel) = (&sandbox.loader.compiler, cancel.map(Arc::as_ref));
            let answer = compiler.run(&Job::TypeScript, source.as_bytes(), cancel)?;
            Some(serde_json::from_slice::<typescript::Stripped>(&answer).map_err(host_error)?)
        }
        _ => None,
    };
    let same_lines = LineMap::default();
    let (code, lines) = stripped.as_ref().map_or((&source, &same_lines), |s| (&s.code, &s.lines));

    let mut bot = Parts::new(game, sha256(bytes), sandbox.runtime()?).map_err(HostError::from)?;
    let bytecode =
        compile(sandbox, &bot, code, cancel)?.map_err(|SyntaxError { message, line }| {
            let line = lines.author_line(line);
            let imports =
                || line_of(&source, "import").filter(|_| message.contains("cannot import"));
            syntax_error(&source, &message, line.or_else(imports))
        })?;
    bot.program = Some(Arc::new(Program {
        game: game.name,
        bytecode,
        // A record holds no path.
        file_name: file_name.rsplit('/').next().unwrap_or_default().to_owned(),
        line_map: lines.for_runtime(sandbox.revision()),
    }));
    bot.notes.extend(encoding_note);
    let hook_notes = check_hooks(sandbox, &bot, &source, cancel)?;
    bot.notes.extend(hook_notes);
    Ok(bot)
}

pub(super) fn syntax_error(source: &str, message: &str, line: Option<u32>) -> Reason {
    let quoted = line.and_then(|line| source.lines().nth((line as usize).checked_sub(1)?));
    let cure = match quoted.map(str::trim) {
        Some(code) if code.contains(['“', '”', '‘', '’']) => {
            "That line has curly quotes; type straight ones in a plain-text editor.".to_owned()
        }
        Some(code) if !code.is_empty() => {
            format!("Mend this line or the one before it: {}", text::shortened(code, LONGEST_QUOTE))
        }
        _ => "Look for a bracket, string or comment that is never closed.".to_owned(),
    };
    Reason::new(message, cure).at(line)
}

fn host_error(why: impl ToString) -> Rejection {
    Rejection::Host(HostError(why.to_string()))
}

fn compile(
    sandbox: &Sandbox,
    bot: &Parts,
    code: &str,
    cancel: Option<&Arc<AtomicBool>>,
) -> Result<Result<Vec<u8>, SyntaxError>, Rejection> {
    let limits = Limits { startup: COMPILE_FUEL, memory: COMPILE_MEMORY, ..Limits::default() };
    let index = export_index(&bot.component, TOOLS, "compile").expect("the runtime has its tools");
    let compiled = sandbox.lone_seat(bot, limits, cancel).call(Allowance::StartUp, |store| {
        let instance = bot.component.instantiate(&mut *store)?;
        instance.get_typed_func::<(&str,), (_,)>(&mut *store, index)?.call(store, (code,))
    });
    match compiled {
        Ok((answer,)) => Ok(answer),
        Err(Stop::Void(VoidCause::Cancelled)) => Err(Rejection::Cancelled),
        Err(Stop::Void(VoidCause::Host(why))) => Err(host_error(why)),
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
fn check_hooks(
    sandbox: &Sandbox,
    bot: &Parts,
    source: &str,
    cancel: Option<&Arc<AtomicBool>>,
) -> Result<Vec<String>, Rejection> {
    let game = bot.game;
    let mut names: Vec<&str> = GAMES.iter().flat_map(|game| game.hooks).copied().collect();
    for word in words(source) {
        let is_near = game.hooks.iter().any(|hook| is_near_miss(word, hook));
        if is_near && !names.contains(&word) && names.len() < MOST_NEAR_MISSES + game.hooks.len() {
            names.push(word);
        }
    }
    let index = export_index(&bot.component, TOOLS, "defines").expect("the runtime has its tools");
    let defined = sandbox.lone_seat(bot, sandbox.limits(), cancel).start(bot, |store, instance| {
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
        Err(Stop::Void(VoidCause::Host(why))) => return Err(host_error(why)),
        // A top level that fails does so in each game, as a compiled bot's start-up would.
        Err(_) => return Ok(Vec::new()),
    };

    let mut notes = Vec::new();
    for hook in game.hooks.iter().filter(|hook| !defined.contains(hook)) {
        let near_miss =
            defined.iter().find(|name| !game.hooks.contains(name) && is_near_miss(name, hook));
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
    let fits = |other: &&&GameInfo| other.move_hooks.iter().all(|hook| defined.contains(hook));
    if let Some(name) = near_miss {
        Reason::new(cause, format!("Did you mean {hook} where it says {name}?"))
            .at(line_of(source, name))
    } else if let Some(other) = GAMES.iter().find(fits) {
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

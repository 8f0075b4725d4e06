//! Compiles a script and looks for its hooks. Both run inside the sandbox.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use sutda_project::{Syntax, decode, source_map_of};
use sutda_rules::{Failure, Stop};
use wasmtime::component::{ComponentType, Lift};

use super::JavaScript;
use super::calls::QuickJsCalls;
use super::imports::cure_for;
use super::line_map::for_runtime;
use super::linker::{Form, LONE_NAME, Linked, Request, Unit};
use crate::compile_job::Job;
use crate::refusal::{Reason, Rejection};
use crate::runtimes::archive::archive;
use crate::runtimes::hooks::{Hooks, NO_HOOK, line_of};
use crate::runtimes::program::CompiledScript;
use crate::runtimes::syntax::syntax_error;
use crate::runtimes::{Prepared, Script, ScriptLanguage};

const TOOLS: &str = "tools";
const TEXT_EXTENSIONS: [&str; 5] = [".txt", ".csv", ".tsv", ".json", ".md"];
const OLD_ENGINE: &str = "These games are on an engine from before projects. Bundle the bot into one \
    file, or play it in a new run or season.";

#[derive(ComponentType, Lift)]
#[component(record)]
struct SyntaxError {
    message: String,
    line: u32,
}

pub(super) fn prepare(script: &Script) -> Result<Prepared, Rejection> {
    let main = script.main_name();
    let (source, encoding_note) =
        decode(script.bytes).map_err(|it| Reason::from(it).in_file(main))?;
    let hooks = Hooks {
        game: script.game,
        syntax: Syntax::JavaScript,
        source: &source,
        project: script.project,
    };
    let can_link = JavaScript.runs_projects(script.runtime);
    if !can_link && script.project.is_some_and(|project| project.files.len() > 1) {
        return Err(Reason::new("it has several files", OLD_ENGINE).into());
    }
    let linked = || admit_linked(script, &hooks);
    let has_map = source_map_of(&source).is_some();
    if script.translator.is_some() || can_link && script.project.is_some() {
        return linked();
    }
    if can_link
        && has_map
        && let Ok(prepared) = linked()
    {
        return Ok(prepared);
    }

    // Most scripts run as they are, and so need no child process.
    let unit = Unit::as_written(main, &source);
    match admit(script, &hooks, Linked { units: vec![unit], notes: Vec::from_iter(encoding_note) })
    {
        Err(Rejection::Refused(first)) if can_link => linked().map_err(|rejection| {
            // Of two parsers' errors, the later is the real one.
            let is_syntax = |reason: &Reason| reason.cause.starts_with("SyntaxError");
            rejection.map_reason(|second| match is_syntax(&second) {
                true if !is_syntax(&first) || first.line >= second.line => first,
                _ => second,
            })
        }),
        other => other,
    }
}

/// How much is made of a script before it runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Linking {
    Usual,
    /// Taken out of the function that a bundler put round it.
    Unwrapped,
    MainFileAlone,
}

fn admit_linked(script: &Script, hooks: &Hooks) -> Result<Prepared, Rejection> {
    let attempt = |linking| admit(script, hooks, link(script, linking)?);
    let reason = match attempt(Linking::Usual) {
        Err(Rejection::Refused(reason)) if JavaScript.runs_projects(script.runtime) => reason,
        other => return other,
    };
    let second = match reason.file.as_deref().filter(|file| *file != script.main_name()) {
        // A script may require a file only at home, as it might its tests.
        Some(file) => attempt(Linking::MainFileAlone).map(|mut prepared| {
            let (main, cause) = (script.main_name(), &reason.cause);
            prepared
                .notes
                .push(format!("{main} plays alone, since {file} cannot be loaded: {cause}"));
            prepared
        }),
        None if reason.cause.starts_with(NO_HOOK) => attempt(Linking::Unwrapped),
        None => return Err(reason.into()),
    };
    second.map_err(|rejection| rejection.map_reason(|_| reason))
}

fn link(script: &Script, linking: Linking) -> Result<Linked, Rejection> {
    let links = JavaScript.runs_projects(script.runtime);
    let files = match script.project {
        Some(project) => project.files.iter().map(|(path, bytes)| (&**path, &**bytes)).collect(),
        None => [(script.file_name, script.bytes)].into(),
    };
    let request = Request {
        main: script.main_name(),
        files,
        is_project: links && script.project.is_some() && linking != Linking::MainFileAlone,
        typescript: script.translator,
        links,
        wrapped_hook: (linking == Linking::Unwrapped).then(|| &*script.game.move_hooks[0]),
    };
    let request = postcard::to_stdvec(&request).expect("it is all text and numbers");
    let job = Job::Translate { language: script.runtime.language.to_owned() };
    let answer = script.compiler.run(&job, &request, script.setup.cancel.as_deref())?;
    let unreadable = |error| script.compiler.unreachable(io::Error::other(error));
    Ok(postcard::from_bytes(&answer).map_err(unreadable)?)
}

fn admit(script: &Script, hooks: &Hooks, linked: Linked) -> Result<Prepared, Rejection> {
    let Linked { units, mut notes } = linked;
    let program = compile(script, &units)?;
    match script.examine(&program, |tools| hooks.defined(tools, TOOLS))? {
        Ok(defined) => {
            notes.extend(hooks.check(&defined).map_err(|it| it.in_file(script.main_name()))?);
        }
        Err(Stop::Failed(failure)) if let Some(cure) = import_cure(script, &failure) => {
            return Err(script.refusal_for(&failure, cure).into());
        }
        // A top level that fails does so in each game, as a compiled bot's start-up would.
        Err(_) => {}
    }
    let call_reader = Arc::new(QuickJsCalls::new(units, script.main_name()));
    Ok(Prepared { program, call_reader, notes })
}

/// `None` unless an import failed. An earlier engine admitted such a script, and its runs hold some.
fn import_cure(script: &Script, Failure { message, .. }: &Failure) -> Option<String> {
    if script.is_stored || !JavaScript.runs_projects(script.runtime) {
        return None;
    }
    if message.starts_with("SyntaxError: Could not find export") {
        return Some("Check the name, and that the other file exports it.".to_owned());
    }
    let (specifier, _) =
        message.strip_prefix("ReferenceError: cannot require \"")?.split_once('"')?;
    Some(cure_for(specifier, script.main_name()))
}

fn compile(script: &Script, units: &[Unit]) -> Result<CompiledScript, Rejection> {
    let compiled = script.compile(script.program(), |tools| {
        let compile = |Unit { name, code, form, .. }: &Unit| match name == LONE_NAME {
            true => tools.call(TOOLS, "compile", (code,)),
            false => {
                tools.call("module-tools", "compile-file", (name, code, *form == Form::Module))
            }
        };
        units.iter().map(compile).collect::<Result<Vec<Result<Vec<u8>, SyntaxError>>, _>>()
    })?;
    let mut bytecodes = Vec::new();
    for (unit, bytecode) in units.iter().zip(compiled) {
        bytecodes.push(bytecode.map_err(|error| explain(script, unit, error))?);
    }

    let bytecode = bytecodes.remove(0);
    let mut files = data_files(script, units);
    for (Unit { name, form, .. }, bytecode) in units[1..].iter().zip(bytecodes) {
        let kind = if *form == Form::Module { "module" } else { "script" };
        files.insert(format!("{kind}{name}"), bytecode.into());
    }
    Ok(CompiledScript {
        bytecode,
        files: archive(&files),
        file_name: script.main_name().to_owned(),
        line_map: for_runtime(script.runtime.revision, units),
        ..script.program()
    })
}

fn explain(script: &Script, unit: &Unit, SyntaxError { message, line }: SyntaxError) -> Reason {
    let bytes = script.project.and_then(|project| project.files.get(&unit.path));
    let (source, _) = decode(bytes.map_or(script.bytes, |bytes| bytes)).unwrap_or_default();
    let imports = || line_of(&source, "import").filter(|_| message.contains("cannot import"));
    syntax_error(&source, &message, unit.lines.own_line(line).or_else(imports)).in_file(&unit.path)
}

/// What `readFile` finds, by the names that guest-sdk/js/runtime/modules.js looks for. Every game
/// copies these, so a script that reads nothing gets none.
fn data_files<'a>(script: &Script<'a>, units: &[Unit]) -> BTreeMap<String, Cow<'a, [u8]>> {
    let mut files = BTreeMap::new();
    let reads = units.iter().any(|unit| unit.code.contains("readFile"));
    let Some(project) = script.project.filter(|_| reads) else { return files };
    files.insert("main".to_owned(), project.main.as_bytes().into());
    for (path, bytes) in &project.files {
        files.insert(format!("data/{path}"), bytes.as_slice().into());
        let is_text = TEXT_EXTENSIONS.iter().any(|end| path.to_lowercase().ends_with(end));
        if is_text
            && str::from_utf8(bytes).is_err()
            && let Ok((text, _)) = decode(bytes)
        {
            files.insert(format!("text/{path}"), text.into_bytes().into());
        }
    }
    files
}

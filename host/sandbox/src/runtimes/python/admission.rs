//! Has the runtime compile a bot's modules, and tries its top level. The other side of the first is
//! guest-sdk/python/runtime/library/_sutda_runtime/admission.py.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;
use sutda_project::{Syntax, decode};
use sutda_rules::{Stop, text};

use super::calls::PythonCalls;
use crate::compile_job::unpack;
use crate::refusal::{Reason, Rejection};
use crate::runtimes::archive::archive;
use crate::runtimes::hooks::Hooks;
use crate::runtimes::program::CompiledScript;
use crate::runtimes::syntax::syntax_error;
use crate::runtimes::{Prepared, Script};

const TOOLS: &str = "python-tools";
/// What a bot of one file is called in the runtime, so that its real name never changes its fuel.
const LONE_FILE: &str = "bot.py";
const PROJECT_FOLDER: &str = "project";
const IMPORT_ERRORS: [&str; 2] = ["ModuleNotFoundError: ", "ImportError: "];
const MAX_NOTES: usize = 5;
const MAX_NOTE_BYTES: usize = 500;

type Files<'a> = BTreeMap<String, Cow<'a, [u8]>>;

#[derive(Deserialize)]
struct Answer {
    remarks: Vec<Remark>,
    /// The lengths of what follows this header.
    plan: usize,
    files: Vec<(String, usize)>,
}

#[derive(Deserialize)]
struct Remark {
    kind: RemarkKind,
    message: String,
    file: String,
    line: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum RemarkKind {
    Syntax,
    Nesting,
    Import,
    UnusedImport,
    Shadow,
}

pub(super) fn prepare(script: &Script) -> Result<Prepared, Rejection> {
    let main = script.project.map_or(LONE_FILE, |project| &project.main);
    let (source, _) = decode(script.bytes).map_err(|it| Reason::from(it).in_file(main))?;
    let hooks = Hooks {
        game: script.game,
        syntax: Syntax::Python,
        source: &source,
        project: script.project,
    };
    let mut notes = Vec::new();
    let program = compile(script, &hooks, main, &mut notes)?;
    notes.truncate(MAX_NOTES);

    let examined = script.examine(&program, |tools| {
        Ok((hooks.defined(tools, TOOLS)?, tools.call::<_, String>(TOOLS, "choice", ())?))
    })?;
    match examined {
        Ok((defined, choice)) => {
            notes.extend(hooks.check(&defined).map_err(|reason| reason.in_file(main))?);
            notes.extend(
                (!choice.is_empty()).then(|| text::shortened(&choice, MAX_NOTE_BYTES).into()),
            );
        }
        Err(Stop::Failed(failure))
            if !script.is_stored
                && IMPORT_ERRORS.iter().any(|it| failure.message.starts_with(it)) =>
        {
            let mut reason = script.refusal_for(&failure, import_cure(script, &failure.message));
            reason.cause = reason.cause.split_once(": ").unwrap_or_default().1.to_owned();
            return Err(reason.into());
        }
        // A top level that fails does so in each game, as a compiled bot's start-up would.
        Err(_) => {}
    }
    let lone_file = script.project.is_none().then(|| script.file_name.to_owned());
    Ok(Prepared { program, call_reader: Arc::new(PythonCalls { lone_file }), notes })
}

fn compile(
    script: &Script,
    hooks: &Hooks,
    main: &str,
    notes: &mut Vec<String>,
) -> Result<CompiledScript, Rejection> {
    let sources = readable_files(script, notes);
    let request = json!({
        "main": main,
        "files": sources.keys().collect::<Vec<_>>(),
        "hooks": hooks.spelt(&script.game.hooks),
        "move_hook": hooks.spelt(&script.game.move_hooks)[0],
    });
    let mounted = |(path, bytes): (&String, _)| (format!("{PROJECT_FOLDER}/{path}"), bytes);
    let mut files: BTreeMap<_, &[u8]> =
        sources.iter().map(|(path, bytes)| mounted((path, &**bytes))).collect();
    let input = CompiledScript {
        bytecode: request.to_string().into_bytes(),
        files: archive(&files),
        ..script.program()
    };
    let output: Vec<u8> = script.compile(input, |tools| tools.call(TOOLS, "compile", ()))?;

    let (answer, compiled): (Answer, _) = unpack(&output).expect("the runtime answers in JSON");
    for remark in answer.remarks {
        notes.push(remark.into_note(script, &sources)?);
    }
    let (plan, mut rest) = compiled.split_at(answer.plan);
    for (path, length) in answer.files {
        files.insert(path, rest.split_off(..length).expect("the header gives the lengths"));
    }
    Ok(CompiledScript {
        bytecode: plan.to_vec(),
        files: archive(&files),
        file_name: if script.project.is_none() { script.file_name.into() } else { String::new() },
        ..script.program()
    })
}

/// The bot's files, with each module in an encoding that Python will know.
fn readable_files<'a>(script: &Script<'a>, notes: &mut Vec<String>) -> Files<'a> {
    let given: Vec<(&str, &[u8])> = match script.project {
        Some(project) => project.files.iter().map(|(path, bytes)| (&**path, &**bytes)).collect(),
        None => vec![(LONE_FILE, script.bytes)],
    };
    let readable = |(path, bytes): (&str, &'a [u8])| {
        let is_module = Syntax::of(path) == Some(Syntax::Python) && !names_its_encoding(bytes);
        let Some(Ok((text, note))) = is_module.then(|| decode(bytes)) else {
            return (path.to_owned(), bytes.into());
        };
        let whose = script.project.map(|_| format!("{path}: ")).unwrap_or_default();
        notes.extend(note.map(|note| whose + &note));
        (path.to_owned(), without_encoding_line(text).into_bytes().into())
    };
    given.into_iter().map(readable).collect()
}

fn is_encoding_line(line: &str) -> bool {
    line.trim_start().starts_with('#') && (line.contains("coding:") || line.contains("coding="))
}

/// Whether it names one that it may really be in. An editor changes the bytes and leaves the line.
fn names_its_encoding(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1000)]).to_lowercase();
    let named = start.lines().take(2).find(|line| is_encoding_line(line));
    str::from_utf8(bytes).is_err() && named.is_some_and(|line| !line.contains("utf"))
}

fn without_encoding_line(text: String) -> String {
    match text.lines().take(2).find(|line| is_encoding_line(line)) {
        Some(line) => text.replacen(line, "#", 1),
        None => text,
    }
}

fn import_cure(script: &Script, message: &str) -> String {
    let game = script.game.interface;
    if message.contains(&format!("No module named '{game}'")) {
        format!("The helpers are in sutda_host.{game}.")
    } else if message.contains("No module named") {
        "Check the spelling. A bot can import the pure Python standard library and its own files; \
         for those in other folders, give the folder that holds them all. A pure Python package \
         can be copied in, but one with C code, such as numpy, cannot work."
            .to_owned()
    } else {
        "Check the spelling, that no two files import each other at their top, and that none has a \
         standard module's name."
            .to_owned()
    }
}

impl Remark {
    fn into_note(self, script: &Script, sources: &Files) -> Result<String, Reason> {
        let Remark { kind, message, file, line } = self;
        let reason = match kind {
            RemarkKind::Syntax => match decode(&sources[&file]) {
                Ok((source, _)) => {
                    let mut reason = syntax_error(&source, &message, line);
                    if reason.cure.contains(".raise(") {
                        reason.cure = "`raise` is a keyword, so the helper is raise_to.".into();
                    }
                    reason
                }
                Err(problem) => problem.into(),
            },
            RemarkKind::Nesting => Reason::new(message, "Simplify its most deeply nested part."),
            RemarkKind::Import => Reason::new(&message, import_cure(script, &message)).at(line),
            RemarkKind::Shadow => {
                return Ok(format!("its own module {message} hides Python's of that name"));
            }
            RemarkKind::UnusedImport => {
                let file = script.project.map_or(script.file_name, |_| &file);
                let (message, line) =
                    (text::shortened(&message, MAX_NOTE_BYTES), line.unwrap_or(1));
                return Ok(format!(
                    "the import at {file}:{line} fails if it is ever run: {message}"
                ));
            }
        };
        Err(reason.in_file(&file))
    }
}

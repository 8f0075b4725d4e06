//! Makes each file of a bot into JavaScript that QuickJS can load. It runs in the compile child,
//! because oxc has no bound on nesting.
//!
//! Every file stays a script or a module of its own, on its own lines, so that faults can name it.

use std::collections::{BTreeMap, BTreeSet};

use oxc::allocator::Allocator;
use oxc::span::SourceType;
use serde::{Deserialize, Serialize};
use sutda_project::{TsConfigs, decode, is_relative, resolve};

use super::edits::Edits;
use super::imports::{self, Import, Usage};
use super::line_map::LineMap;
use super::parsing::{line_at, parse};
use super::{decorators, source_map, typescript, wrapper};
use crate::file_kind::FileKind;
use crate::refusal::Reason;

/// What the runtime calls a bot of one file, so that its real name never changes its fuel.
pub(super) const LONE_NAME: &str = "<bot>";
/// What `require` knows a main file by that is a plain script.
const PLAIN_MAIN: &str = "<main>";
const FACADE: &str = "?module";
const MAX_NOTES: usize = 5;

#[derive(Serialize, Deserialize)]
pub(super) struct Request<'a> {
    pub main: &'a str,
    #[serde(borrow)]
    pub files: BTreeMap<&'a str, &'a [u8]>,
    pub is_project: bool,
    /// The translator's revision, if any file is TypeScript.
    pub typescript: Option<u32>,
    /// False for a runtime from before projects, which only needs types stripped.
    pub links: bool,
    /// A hook to look for inside a function that wraps the main file.
    pub wrapped_hook: Option<&'a str>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Linked {
    /// The main file's comes first.
    pub units: Vec<Unit>,
    pub notes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Unit {
    /// What the runtime knows it by.
    pub name: String,
    /// The author's file.
    pub path: String,
    pub code: String,
    pub form: Form,
    pub lines: LineMap,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Form {
    /// The main file as it is, or any other as a function of `exports` and `module`.
    Script,
    Module,
}

impl Unit {
    pub fn as_written(path: &str, code: &str) -> Unit {
        let (name, path, code) = (LONE_NAME.to_owned(), path.to_owned(), code.to_owned());
        Unit { name, path, code, form: Form::Script, lines: LineMap::default() }
    }
}

/// A file that has been read, whose imports are still to be pointed at their units.
struct File {
    unit: Unit,
    edits: Edits,
    imports: Vec<(Import, String)>,
}

pub(super) fn link(request: &Request) -> Result<Linked, Reason> {
    let (mut files, mut notes) = (Vec::<File>::new(), Vec::new());
    let (mut waiting, mut seen) = (vec![request.main.to_owned()], BTreeSet::new());
    let mut configs = TsConfigs::default();
    while let Some(path) = waiting.pop() {
        if seen.insert(path.clone()) {
            let file = read(request, &path, &mut configs, &mut notes);
            let file = file.map_err(|reason| reason.in_file(&path))?;
            waiting.extend(file.imports.iter().map(|(_, target)| target.clone()));
            files.push(file);
        }
    }
    notes.truncate(MAX_NOTES);

    let known = |File { unit, .. }: &File| (unit.path.clone(), (unit.name.clone(), unit.form));
    let targets: BTreeMap<_, _> = files.iter().map(known).collect();
    let mut facades: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    let required_as = |path: &str| match &targets[path] {
        (_, Form::Script) if path == request.main => PLAIN_MAIN,
        (name, _) => name,
    };
    let mut units = Vec::new();
    for File { mut unit, mut edits, imports } in files {
        for (import, target) in imports {
            let (target, (name, form)) = targets.get_key_value(&target).expect("it was read");
            let name = match import.usage {
                Usage::Require { .. } => required_as(target).to_owned(),
                _ if *form == Form::Module => name.clone(),
                _ => {
                    let line = unit.lines.own_line(line_at(&unit.code, import.span.start));
                    let names = import.through_facade(&mut edits);
                    let names = names.map_err(|reason| reason.at(line).in_file(&unit.path))?;
                    facades.entry(target).or_default().extend(names);
                    format!("{name}{FACADE}")
                }
            };
            edits.replace(import.span, imports::quoted(&name));
        }
        unit.code = edits.apply(&unit.code);
        if unit.form == Form::Script && unit.path != request.main {
            let code =
                unit.code.strip_prefix("#!").map_or(unit.code.clone(), |it| format!("//{it}"));
            unit.code = format!("(function (exports, module) {{{code}\n}})");
        }
        units.push(unit);
    }
    units.extend(facades.into_iter().map(|(path, names)| Unit {
        name: format!("{}{FACADE}", targets[path].0),
        form: Form::Module,
        lines: LineMap::hidden(),
        ..Unit::as_written(path, &imports::facade(required_as(path), path, &names))
    }));
    Ok(Linked { units, notes })
}

fn read(
    request: &Request,
    path: &str,
    configs: &mut TsConfigs,
    notes: &mut Vec<String>,
) -> Result<File, Reason> {
    let (source, encoding_note) = decode(request.files[path])?;
    let whose = if request.is_project { format!("{path}: ") } else { String::new() };
    notes.extend(encoding_note.map(|note| format!("{whose}{note}")));
    let mut unit = Unit::as_written(path, &source);
    if request.is_project {
        unit.name = format!("/{path}");
    }
    match (FileKind::of(path), request.typescript) {
        (Some(FileKind::TypeScript), Some(revision)) => {
            let has = |file: &str| request.files.contains_key(file);
            let config = configs.for_script(path, has, |file| Ok(request.files[file]))?;
            (unit.code, unit.lines) = typescript::strip_types(revision, &source, config)?;
        }
        (Some(FileKind::JavaScript), _) => match source_map::lines_of(request, path, &source) {
            Ok(lines) => unit.lines = lines,
            Err(why) => notes.push(format!("{whose}its source map is not used: {why}")),
        },
        _ => unit.code = imports::json_module(path, &source)?,
    }
    let mut file = File { unit, edits: Edits::default(), imports: Vec::new() };
    if request.links {
        file.rewrite(request, notes)?;
    }
    Ok(file)
}

impl File {
    fn rewrite(&mut self, request: &Request, notes: &mut Vec<String>) -> Result<(), Reason> {
        let (Unit { path, code, form, lines, .. }, allocator) =
            (&mut self.unit, Allocator::default());
        let in_source = |reason: Reason| {
            let line = reason.line.and_then(|line| lines.own_line(line));
            reason.at(line)
        };
        let parsed = parse(&allocator, code, SourceType::unambiguous()).map_err(in_source)?;
        // TypeScript that exported only types has no sign left of having been a module.
        let is_typescript = FileKind::of(&*path) == Some(FileKind::TypeScript);
        let seems_module = path.ends_with(".mjs") || is_typescript && !code.contains("exports");
        if parsed.source_type.is_module() || seems_module && path != request.main {
            *form = Form::Module;
        }
        decorators::lower(&parsed, &mut self.edits).map_err(in_source)?;
        if let Some(hook) = request.wrapped_hook.filter(|_| path == request.main) {
            wrapper::open(&parsed, hook, &mut self.edits);
        }
        for import in imports::find(&parsed) {
            let specifier = &import.specifier;
            let has = |path: &str| request.is_project && request.files.contains_key(path);
            if let Some(target) = resolve(path, specifier, has) {
                self.imports.push((import, target));
                continue;
            }
            let line = || Some(line_at(code, import.span.start));
            let cure = || imports::cure_for(specifier, request.main);
            match import.usage {
                // These fail only if they are run, and a script may well run them only at home.
                Usage::Require { is_caught: true } | Usage::Dynamic { .. } => {}
                Usage::Require { .. } if !request.is_project || !is_relative(specifier) => {
                    if request.is_project && notes.len() < MAX_NOTES {
                        notes
                            .push(format!("{path}: requiring {specifier} fails if it is ever run"));
                    }
                }
                _ => {
                    let cause = format!("cannot import {}", imports::quoted(specifier));
                    return Err(in_source(Reason::new(cause, cure()).at(line())));
                }
            }
        }
        Ok(())
    }
}

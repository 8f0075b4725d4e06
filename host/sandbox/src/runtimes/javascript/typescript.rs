//! Strips TypeScript's types. It runs in the compile child, because oxc has no bound on nesting.

use std::ops::RangeInclusive;
use std::path::Path;

use oxc::allocator::Allocator;
use oxc::codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc::diagnostics::Diagnostics;
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;
use oxc::transformer::{TransformOptions, Transformer};
use serde::{Deserialize, Serialize};

use super::line_map::{LineMap, Mapping};
use super::syntax::syntax_error;
use crate::refusal::Reason;

/// Add one when the same TypeScript is to come out as other JavaScript, and keep the earlier ones.
pub(super) const REVISIONS: RangeInclusive<u32> = 1..=1;

#[derive(Serialize, Deserialize)]
pub(super) struct Stripped {
    pub code: String,
    pub lines: LineMap,
}

/// Returns a [`Stripped`] as JSON.
pub(super) fn strip_types(revision: u32, source: &[u8]) -> Result<Vec<u8>, Reason> {
    let source = &*String::from_utf8_lossy(source);
    let (allocator, path) = (Allocator::default(), Path::new("bot.ts"));
    let parsed = Parser::new(&allocator, source, SourceType::ts().with_unambiguous(true)).parse();
    check(source, &parsed.diagnostics)?;
    let mut program = parsed.program;
    let semantic = SemanticBuilder::new().with_enum_eval(true).build(&program).semantic;
    let transformer = Transformer::new(&allocator, path, &transform_options(revision));
    check(
        source,
        &transformer.build_with_scoping(semantic.into_scoping(), &mut program).diagnostics,
    )?;

    let options = CodegenOptions {
        source_map_path: Some(path.to_owned()),
        comments: CommentOptions::disabled(),
        ..CodegenOptions::default()
    };
    let generated = Codegen::new().with_options(options).build(&program);
    // oxc adds this where it took out the last import or export. It would forbid sloppy mode.
    let code = generated.code.strip_suffix("export {};\n").unwrap_or(&generated.code).to_owned();

    let tokens = generated.map.iter().flat_map(|map| map.get_tokens());
    let mappings = tokens.map(|token| Mapping {
        line: token.get_dst_line() as usize,
        column: token.get_dst_col() as usize,
        author_line: token.get_src_line(),
    });
    let lines = LineMap::new(&code, mappings);
    Ok(serde_json::to_vec(&Stripped { code, lines }).expect("text and numbers make JSON"))
}

fn transform_options(revision: u32) -> TransformOptions {
    match revision {
        1 => TransformOptions::default(),
        _ => unreachable!("only a released revision is chosen"),
    }
}

fn check(source: &str, diagnostics: &Diagnostics) -> Result<(), Reason> {
    let Some(error) = diagnostics.errors().next() else { return Ok(()) };
    let label = error.labels.iter().find(|label| label.primary()).or(error.labels.first());
    let before = label.and_then(|label| source.get(..label.offset() as usize));
    let line = before.map(|before| 1 + before.matches('\n').count() as u32);
    Err(syntax_error(source, &format!("SyntaxError: {}", error.message), line))
}

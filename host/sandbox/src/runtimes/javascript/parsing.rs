//! oxc's parser, with its complaints as refusals.

use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use oxc::diagnostics::OxcDiagnostic;
use oxc::parser::{ParseOptions, Parser};
use oxc::span::SourceType;

use crate::refusal::Reason;
use crate::runtimes::syntax::syntax_error;

pub(super) fn parse<'a>(
    allocator: &'a Allocator,
    source: &'a str,
    kind: SourceType,
) -> Result<Program<'a>, Reason> {
    // CommonJS allows it. Where it is wrong, QuickJS says so.
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed = Parser::new(allocator, source, kind).with_options(options).parse();
    refuse_first(source, parsed.diagnostics.errors())?;
    Ok(parsed.program)
}

pub(super) fn refuse_first<'a>(
    source: &str,
    complaints: impl IntoIterator<Item = &'a OxcDiagnostic>,
) -> Result<(), Reason> {
    let Some(error) = complaints.into_iter().next() else { return Ok(()) };
    let label = error.labels.iter().find(|label| label.primary()).or(error.labels.first());
    let line = label.map(|label| line_at(source, label.offset()));
    Err(syntax_error(source, &format!("SyntaxError: {}", error.message), line))
}

/// Counts from 1.
pub(super) fn line_at(source: &str, offset: u32) -> u32 {
    1 + source.bytes().take(offset as usize).filter(|&byte| byte == b'\n').count() as u32
}

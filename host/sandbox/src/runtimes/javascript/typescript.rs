//! Strips TypeScript's types.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::path::Path;

use oxc::allocator::Allocator;
use oxc::ast::ast::{ClassElement, Program};
use oxc::ast_visit::{Visit, walk};
use oxc::codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;
use oxc::transformer::{HelperLoaderMode, TransformOptions, Transformer};
use sutda_project::TsConfig;

use super::legacy_decorators::{decorates_a_parameter, put_static_members_last};
use super::line_map::LineMap;
use super::namespaces;
use super::parsing::{parse, refuse_first};
use crate::refusal::Reason;

/// Add one when the same TypeScript is to come out as other JavaScript, and keep the earlier ones.
pub(super) const REVISIONS: RangeInclusive<u32> = 1..=2;
/// Before it, oxc's warnings were dropped, and a namespace's variables were exported as copies.
const FIRST_FAITHFUL_REVISION: u32 = 2;

/// The JavaScript, and where its lines came from.
pub(super) fn strip_types(
    revision: u32,
    source: &str,
    config: TsConfig,
) -> Result<(String, LineMap), Reason> {
    let (allocator, path) = (Allocator::default(), Path::new("bot.ts"));
    let (kind, is_faithful) =
        (SourceType::ts().with_unambiguous(true), revision >= FIRST_FAITHFUL_REVISION);
    let mut source = Cow::Borrowed(source);
    if is_faithful && (source.contains("namespace") || source.contains("module")) {
        let edits = namespaces::share_variables(&parse(&allocator, &source, kind)?);
        source = edits.apply(&source).into();
    }
    let mut program = parse(&allocator, &source, kind)?;

    let mut options = TransformOptions::default();
    if is_faithful {
        options.decorator.legacy = config.has_legacy_decorators || decorates_a_parameter(&program);
        let assigns_fields =
            config.assigns_fields && !needs_real_fields(&program, options.decorator.legacy);
        options.assumptions.set_public_class_fields = assigns_fields;
        options.typescript.remove_class_fields_without_initializer = assigns_fields;
        options.helper_loader.mode = HelperLoaderMode::External;
    }
    let semantic = SemanticBuilder::new().with_enum_eval(true).build(&program).semantic;
    let transformer = Transformer::new(&allocator, path, &options);
    let complaints =
        transformer.build_with_scoping(semantic.into_scoping(), &mut program).diagnostics;
    refuse_first(
        &source,
        complaints.errors().chain(complaints.warnings().filter(|_| is_faithful)),
    )?;

    if options.decorator.legacy {
        put_static_members_last(&mut program);
    }

    let options = CodegenOptions {
        source_map_path: Some(path.to_owned()),
        comments: CommentOptions::disabled(),
        ..CodegenOptions::default()
    };
    let generated = Codegen::new().with_options(options).build(&program);
    // oxc adds this where it took out the last import or export. It would forbid sloppy mode.
    let code = generated.code.strip_suffix("export {};\n").unwrap_or(&generated.code).to_owned();
    let lines = generated.map.map(|map| LineMap::new(&code, &map)).unwrap_or_default();
    Ok((code, lines))
}

/// When oxc turns fields into assignments, it drops their standard decorators and a static one's legacy
/// decorators, and leaves an `accessor` to get its value out of turn.
fn needs_real_fields(program: &Program, is_legacy: bool) -> bool {
    struct Finder {
        is_legacy: bool,
        found: bool,
    }
    impl<'a> Visit<'a> for Finder {
        fn visit_class_element(&mut self, member: &ClassElement<'a>) {
            self.found |= match member {
                ClassElement::AccessorProperty(_) => true,
                ClassElement::PropertyDefinition(field) => {
                    !field.decorators.is_empty() && (field.r#static || !self.is_legacy)
                }
                _ => false,
            };
            walk::walk_class_element(self, member);
        }
    }
    let mut finder = Finder { is_legacy, found: false };
    finder.visit_program(program);
    finder.found
}

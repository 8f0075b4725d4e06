//! A script's imports: finding them, joining modules to CommonJS, and explaining those that fail.

use std::collections::BTreeSet;

use oxc::ast::ast::{
    Argument, CallExpression, ExportAllDeclaration, ExportFromDeclaration, Expression,
    ImportDeclaration, ImportDeclarationSpecifier, ImportExpression, Program, StringLiteral,
    TryStatement,
};
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{IsGlobalReference, Scoping, SemanticBuilder};
use oxc::span::Span;
use sutda_project::{BUNDLE, is_relative};

use super::edits::Edits;
use crate::refusal::Reason;
use crate::runtimes::syntax::syntax_error;

/// The export of a facade that stands for `import * as`.
const EVERYTHING: &str = "__everything";
const NODE_MODULES: [&str; 12] = [
    "assert",
    "child_process",
    "crypto",
    "events",
    "fs",
    "http",
    "os",
    "path",
    "perf_hooks",
    "process",
    "readline",
    "util",
];

pub(super) struct Import {
    pub specifier: String,
    /// Of the specifier, with its quotes.
    pub span: Span,
    pub usage: Usage,
}

pub(super) enum Usage {
    /// `namespace` has the place and the name of `* as name`.
    Static {
        names: Vec<String>,
        namespace: Option<(Span, String)>,
    },
    ExportAll,
    /// `end` is where the call ends.
    Dynamic {
        end: u32,
    },
    Require {
        is_caught: bool,
    },
}

struct Finder<'s> {
    scoping: &'s Scoping,
    tries: usize,
    found: Vec<Import>,
}

pub(super) fn find(program: &Program) -> Vec<Import> {
    let scoping = SemanticBuilder::new().build(program).semantic.into_scoping();
    let mut finder = Finder { scoping: &scoping, tries: 0, found: Vec::new() };
    finder.visit_program(program);
    finder.found
}

impl Finder<'_> {
    fn add(&mut self, source: &StringLiteral, usage: Usage) {
        self.found.push(Import { specifier: source.value.to_string(), span: source.span, usage });
    }
}

impl<'a> Visit<'a> for Finder<'_> {
    fn visit_import_declaration(&mut self, import: &ImportDeclaration<'a>) {
        let (mut names, mut namespace) = (Vec::new(), None);
        for specifier in import.specifiers.iter().flatten() {
            match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => {
                    names.push(it.imported.name().into())
                }
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(it) => {
                    namespace = Some((it.span, it.local.name.to_string()));
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => {}
            }
        }
        self.add(&import.source, Usage::Static { names, namespace });
    }

    fn visit_export_from_declaration(&mut self, export: &ExportFromDeclaration<'a>) {
        let names = export.specifiers.iter().map(|it| it.local.name().into()).collect();
        self.add(&export.source, Usage::Static { names, namespace: None });
    }

    fn visit_export_all_declaration(&mut self, export: &ExportAllDeclaration<'a>) {
        self.add(&export.source, Usage::ExportAll);
    }

    fn visit_import_expression(&mut self, import: &ImportExpression<'a>) {
        if let Expression::StringLiteral(source) = &import.source {
            self.add(source, Usage::Dynamic { end: import.span.end });
        }
        walk::walk_import_expression(self, import);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if let (Expression::Identifier(callee), [Argument::StringLiteral(source)]) =
            (&call.callee, call.arguments.as_slice())
            && callee.name == "require"
            && callee.is_global_reference(self.scoping)
        {
            self.add(source, Usage::Require { is_caught: self.tries > 0 });
        }
        walk::walk_call_expression(self, call);
    }

    fn visit_try_statement(&mut self, statement: &TryStatement<'a>) {
        self.tries += 1;
        walk::walk_try_statement(self, statement);
        self.tries -= 1;
    }
}

impl Import {
    /// For an import of CommonJS or JSON: the names that its [`facade`] must have.
    pub fn through_facade(&self, edits: &mut Edits) -> Result<Vec<String>, Reason> {
        match &self.usage {
            Usage::Static { names, namespace } => {
                if let Some((span, name)) = namespace {
                    edits.replace(*span, format!("{{ {EVERYTHING} as {name} }}"));
                }
                Ok(names.iter().filter(|name| *name != "default").cloned().collect())
            }
            Usage::ExportAll => Err(Reason::new(
                format!("`export *` needs a module with exports, and {} is none", self.specifier),
                "List the names: export { a, b } from ...",
            )),
            Usage::Dynamic { end } => {
                edits.insert(*end, format!(".then((facade) => facade.{EVERYTHING})"));
                Ok(Vec::new())
            }
            Usage::Require { .. } => Ok(Vec::new()),
        }
    }
}

/// A module whose exports are those of the script that `require` knows as `name`.
pub(super) fn facade(name: &str, path: &str, names: &BTreeSet<String>) -> String {
    let mut code = format!(
        "const all = require({}), main = all?.__esModule ? all.default : all; export default main; \
         export const {EVERYTHING} = Array.isArray(all) ? {{ default: all }} : {{ ...all, default: main }};",
        quoted(name)
    );
    for (number, name) in names.iter().enumerate() {
        let missing = quoted(&format!("Could not find export '{name}' in module '{path}'"));
        let name = quoted(name);
        code += &format!(
            "if (!({name} in Object(all))) throw new SyntaxError({missing}); \
             const _{number} = all[{name}]; export {{ _{number} as {name} }};"
        );
    }
    code
}

/// CommonJS that exports what a JSON file holds.
pub(super) fn json_module(path: &str, source: &str) -> Result<String, Reason> {
    if !path.to_lowercase().ends_with(".json") {
        let cause = "it is imported, but is neither a script nor JSON";
        return Err(Reason::new(cause, "Read it with readFile(name)."));
    }
    match serde_json::from_str::<serde::de::IgnoredAny>(source) {
        Ok(_) => Ok(format!("module.exports = JSON.parse({});", quoted(source))),
        Err(error) => Err(syntax_error(
            source,
            &format!("it is not JSON: {error}"),
            Some(error.line() as u32),
        )),
    }
}

pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// What to do about an import that leads nowhere.
pub(super) fn cure_for(specifier: &str, main: &str) -> String {
    let package = specifier.split('/').next().unwrap_or_default();
    if is_relative(specifier) {
        "The bot has no such file. Check the name and its letter case, and that the file is within \
         the bot's folder or zip."
            .to_owned()
    } else if package.starts_with("node:") || NODE_MODULES.contains(&package) {
        "A bot has none of Node's modules; readFile(name) reads its own data files.".to_owned()
    } else {
        let is_plain = main.chars().all(|c| c.is_alphanumeric() || "_./-".contains(c));
        let main =
            if is_plain { main.to_owned() } else { format!("'{}'", main.replace('\'', r"'\''")) };
        format!(
            "A bot cannot load npm packages or use path aliases, so bundle it first, in its folder, and \
             give {BUNDLE}: npx esbuild {main} --bundle --format=esm --tree-shaking=false \
             --sourcemap=inline --sources-content=false --outfile={BUNDLE}"
        )
    }
}

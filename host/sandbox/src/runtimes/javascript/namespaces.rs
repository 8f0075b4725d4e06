//! Two things that TypeScript's namespaces do and oxc leaves out: an exported variable is the same
//! inside and out, and the blocks of one namespace see each other's exports.
//!
//! As tsc does, this makes each use of such a name into a property of the namespace.

use std::collections::{HashMap, HashSet};

use oxc::ast::ast::{
    AssignmentTargetPropertyIdentifier, BindingIdentifier, Declaration, ExportDeclaration,
    IdentifierReference, ObjectProperty, Program, Statement, TSModuleBlock, TSNamespaceDeclaration,
    TSNamespaceDeclarationBody, TSType, VariableDeclaration, VariableDeclarationKind,
};
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{Scoping, SemanticBuilder, SymbolId};
use oxc::span::{GetSpan, Span};

use super::edits::Edits;

struct Mender<'s> {
    scoping: &'s Scoping,
    /// The blocks that the walk is in, outermost first.
    within: Vec<Block>,
    /// The values that each namespace exports, from all its blocks.
    exports: HashMap<String, HashSet<String>>,
    /// The exports that live on their namespace alone, each with the pattern that declares it.
    properties: HashMap<SymbolId, Span>,
    edits: Edits,
}

struct Block {
    dotted_name: String,
    span: Span,
    needs_alias: bool,
}

pub(super) fn share_variables(program: &Program) -> Edits {
    let scoping = SemanticBuilder::new().build(program).semantic.into_scoping();
    let (within, exports, properties, edits) = Default::default();
    let mut mender = Mender { scoping: &scoping, within, exports, properties, edits };
    // The first walk only learns the exports, since a block may use those of a later one.
    mender.visit_program(program);
    mender.edits = Edits::default();
    mender.visit_program(program);
    mender.edits
}

impl Block {
    /// The namespace's own name will not do, since something inside may hide it.
    fn alias(&mut self) -> String {
        self.needs_alias = true;
        format!("__namespace{}", self.span.start)
    }
}

/// Each name that it declares, with the pattern that has it.
fn names_in<'d, 'a>(declaration: &'d Declaration<'a>) -> Vec<(&'d BindingIdentifier<'a>, Span)> {
    let Declaration::VariableDeclaration(variables) = declaration else {
        return declaration.id().iter().map(|id| (*id, id.span)).collect();
    };
    let patterns = variables.declarations.iter().map(|variable| &variable.id);
    patterns
        .flat_map(|it| it.get_binding_identifiers().into_iter().map(|id| (id, it.span())))
        .collect()
}

fn changeable<'d, 'a>(declaration: &'d Declaration<'a>) -> Option<&'d VariableDeclaration<'a>> {
    let Declaration::VariableDeclaration(variables) = declaration else { return None };
    (variables.kind != VariableDeclarationKind::Const && !variables.declare).then_some(variables)
}

impl Mender<'_> {
    fn read_exports(&mut self, dotted_name: &str, block: &TSModuleBlock) {
        for statement in &block.body {
            let Statement::ExportDeclaration(export) = statement else { continue };
            let declaration = &export.declaration;
            for (id, pattern) in
                names_in(declaration).into_iter().filter(|_| !declaration.is_type())
            {
                self.exports.entry(dotted_name.to_owned()).or_default().insert(id.name.to_string());
                if declaration.declare() || changeable(declaration).is_some() {
                    self.properties.extend(id.symbol_id.get().map(|symbol| (symbol, pattern)));
                }
            }
        }
    }

    /// `export let a = 1` becomes `let a = 1, {} = [alias.a = a]`, whose own `a` is not used again.
    fn store_on_namespace(&mut self, export: &ExportDeclaration) {
        let (Some(variables), Some(block)) =
            (changeable(&export.declaration), self.within.last_mut())
        else {
            return;
        };
        let alias = block.alias();
        self.edits.between(export.span.start, variables.span.start, "");
        for variable in variables.declarations.iter().filter(|it| it.init.is_some()) {
            let names = variable.id.get_binding_identifiers().into_iter().map(|id| id.name);
            let stores: Vec<_> = names.map(|name| format!("{alias}.{name} = {name}")).collect();
            self.edits.insert(variable.span.end, format!(", {{}} = [{}]", stores.join(", ")));
        }
        self.edits.insert(export.span.end, ";");
    }

    /// The name as a property of its namespace, if it has to be one.
    fn qualified(&mut self, name: &IdentifierReference) -> Option<String> {
        let symbol = self.scoping.get_reference(name.reference_id()).symbol_id();
        let pattern = symbol.and_then(|symbol| self.properties.get(&symbol));
        let is_property = pattern.is_some_and(|pattern| !pattern.contains_inclusive(name.span));
        let declared = symbol.filter(|_| !is_property).map(|it| self.scoping.symbol_span(it));
        let block = (self.within.iter_mut().rev())
            .take_while(|block| !declared.is_some_and(|at| block.span.contains_inclusive(at)))
            .find(|block| {
                self.exports.get(&block.dotted_name).is_some_and(|it| it.contains(&*name.name))
            })?;
        Some(format!("{}.{}", block.alias(), name.name))
    }

    fn expand_shorthand(&mut self, name: &IdentifierReference) {
        if self.qualified(name).is_some() {
            self.edits.insert(name.span.start, format!("{}: ", name.name));
        }
    }
}

impl<'a> Visit<'a> for Mender<'_> {
    fn visit_ts_namespace_declaration(&mut self, namespace: &TSNamespaceDeclaration<'a>) {
        if namespace.declare {
            return;
        }
        let outer = self.within.last().map_or("", |block| &block.dotted_name);
        let dotted_name = format!("{outer}.{}", namespace.id.name);
        match &namespace.body {
            TSNamespaceDeclarationBody::TSModuleBlock(block) => {
                self.read_exports(&dotted_name, block)
            }
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                self.exports
                    .entry(dotted_name.clone())
                    .or_default()
                    .insert(inner.id.name.to_string());
            }
        }
        self.within.push(Block { dotted_name, span: namespace.body.span(), needs_alias: false });
        walk::walk_ts_namespace_declaration(self, namespace);
        let Some(mut block) = self.within.pop().filter(|block| block.needs_alias) else { return };

        // oxc makes each block a function, and passes it the namespace.
        let opening = format!("{{ const {} = arguments[0];", block.alias());
        if let TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) = &namespace.body {
            let opening = format!(" {opening} export namespace ");
            self.edits.between(namespace.id.span.end, inner.id.span.start, opening);
            self.edits.insert(block.span.end, "}");
        } else {
            self.edits.between(block.span.start, block.span.start + 1, opening);
        }
    }

    fn visit_export_declaration(&mut self, export: &ExportDeclaration<'a>) {
        walk::walk_export_declaration(self, export);
        self.store_on_namespace(export);
    }

    fn visit_identifier_reference(&mut self, name: &IdentifierReference<'a>) {
        if let Some(qualified) = self.qualified(name) {
            self.edits.replace(name.span, qualified);
        }
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        if let Some(name) = property.value.get_identifier_reference().filter(|_| property.shorthand)
        {
            self.expand_shorthand(name);
        }
        walk::walk_object_property(self, property);
    }

    fn visit_assignment_target_property_identifier(
        &mut self,
        property: &AssignmentTargetPropertyIdentifier<'a>,
    ) {
        self.expand_shorthand(&property.binding);
        walk::walk_assignment_target_property_identifier(self, property);
    }

    fn visit_ts_type(&mut self, _: &TSType<'a>) {}
}

//! Rewrites standard decorators and `accessor`, which neither QuickJS nor oxc's transformer has, as
//! calls to guest-sdk/js/runtime/decorators.js.
//!
//! `@a class A { @b m() {} }` becomes, in outline:
//!
//! ```js
//! let A = ((__d, __written, A) => (__d.own([a]), class {
//!   static { __written = this; A = __d.apply(this, "A") }
//!   [__d.add([b], "method", false, "m")]() {}
//! }, __d.finish()))(__decorators());
//! ```
//!
//! A computed key runs when and where a decorator's expression should, so none of the author's text
//! has to move.

use oxc::ast::ast::{
    Class, ClassElement, Declaration, Decorator, ExportDeclaration, ExportDefaultDeclaration,
    ExportDefaultDeclarationKind, Expression, MethodDefinition, MethodDefinitionKind, Program,
    PropertyKey, VariableDeclarator,
};
use oxc::ast_visit::{Visit, walk};
use oxc::span::{GetSpan, Span};

use super::edits::Edits;
use super::imports::quoted;
use super::parsing::line_at;
use crate::refusal::Reason;

struct Lowering<'e> {
    edits: &'e mut Edits,
    /// Makes private names that no other class in the file has.
    next_name: usize,
    misplaced: Option<Span>,
}

/// The statement or expression that a class is.
struct Setting<'n> {
    start: u32,
    before: String,
    after: String,
    name: &'n str,
}

/// A member's text up to its key, and what is to follow its key.
struct Head<'a> {
    start: u32,
    decorators: &'a [Decorator<'a>],
    modifiers: String,
    kind: &'static str,
    is_static: bool,
    key: &'a PropertyKey<'a>,
    end: u32,
    then: String,
}

pub(super) fn lower(program: &Program, edits: &mut Edits) -> Result<(), Reason> {
    let mut lowering = Lowering { edits, next_name: 0, misplaced: None };
    lowering.visit_program(program);
    lowering.misplaced.map_or(Ok(()), |span| {
        let reason =
            Reason::new("SyntaxError: a constructor cannot be decorated", "Decorate the class.");
        Err(reason.at(Some(line_at(program.source_text, span.start))))
    })
}

fn needs_lowering(member: &ClassElement) -> bool {
    member.has_decorator() || matches!(member, ClassElement::AccessorProperty(_))
}

fn own_name<'a>(class: &Class<'a>) -> Option<&'a str> {
    class.id.as_ref().map(|id| id.name.as_str())
}

fn static_word(is_static: bool) -> &'static str {
    if is_static { "static " } else { "" }
}

impl<'a> Visit<'a> for Lowering<'_> {
    fn visit_class(&mut self, class: &Class<'a>) {
        let name = own_name(class).unwrap_or_default();
        let (before, after) = match class.is_declaration() {
            true => (format!("let {name} = "), ";"),
            false => ("(".to_owned(), ")"),
        };
        self.class(class, Setting { start: class.span.start, before, after: after.into(), name });
    }

    fn visit_variable_declarator(&mut self, variable: &VariableDeclarator<'a>) {
        match (&variable.init, variable.id.get_identifier_name()) {
            (Some(Expression::ClassExpression(class)), Some(name)) if class.id.is_none() => {
                let (before, after) = Default::default();
                self.class(class, Setting { start: class.span.start, before, after, name: &name });
            }
            _ => walk::walk_variable_declarator(self, variable),
        }
    }

    fn visit_export_declaration(&mut self, export: &ExportDeclaration<'a>) {
        let Declaration::ClassDeclaration(class) = &export.declaration else {
            return walk::walk_export_declaration(self, export);
        };
        let name = own_name(class).unwrap_or_default();
        let before = format!("export let {name} = ");
        self.class(class, Setting { start: export.span.start, before, after: ";".into(), name });
    }

    fn visit_export_default_declaration(&mut self, export: &ExportDefaultDeclaration<'a>) {
        let ExportDefaultDeclarationKind::ClassDeclaration(class) = &export.declaration else {
            return walk::walk_export_default_declaration(self, export);
        };
        let (before, after, name) = match own_name(class) {
            Some(name) => (format!("let {name} = "), format!("; export default {name};"), name),
            None => ("export default ".to_owned(), ";".to_owned(), "default"),
        };
        self.class(class, Setting { start: export.span.start, before, after, name });
    }
}

impl Lowering<'_> {
    fn class(&mut self, class: &Class, Setting { start, before, after, name }: Setting) {
        if class.decorators.is_empty() && !class.body.body.iter().any(needs_lowering) {
            return walk::walk_class(self, class);
        }
        // A decorator may replace the class, and its name must then mean the new one inside it too.
        let id = own_name(class).unwrap_or_default();
        let (kept, variable) = if class.decorators.is_empty() { (id, "") } else { ("", id) };
        let variable = if variable.is_empty() { "__class" } else { variable };
        let opening = format!("{before}((__d, __written, {variable}) => (__d.own([");
        let end = self.decorators(start, &class.decorators, opening);
        match &class.heritage {
            Some(base) => {
                self.edits.between(
                    end,
                    base.expression.span().start,
                    format!("]), class {kept} extends "),
                );
            }
            None => self.edits.between(end, class.body.span.start, format!("]), class {kept} ")),
        }
        let (name, first) = (quoted(name), self.private_name());
        self.edits.insert(
            class.body.span.start + 1,
            format!(
                "static {{ __written = this; {variable} = __d.apply(this, {name}) }} \
                 {first} = __d.start(this);"
            ),
        );
        class.decorators.iter().for_each(|decorator| self.visit_decorator(decorator));
        class.heritage.iter().for_each(|base| self.visit_expression(&base.expression));

        let mut number = 0;
        for member in &class.body.body {
            match member {
                _ if !needs_lowering(member) => walk::walk_class_element(self, member),
                ClassElement::MethodDefinition(method) => self.method(number, method),
                _ => self.field(number, member),
            }
            number += usize::from(needs_lowering(member));
        }
        self.edits.insert(class.span.end, format!(", __d.finish()))(__decorators()){after}"));
    }

    /// Makes a list of them after `opening`, and returns where the last one ends.
    fn decorators(&mut self, start: u32, decorators: &[Decorator], opening: String) -> u32 {
        let Some(first) = decorators.first() else {
            self.edits.insert(start, opening);
            return start;
        };
        let (mut from, mut text) = (start.min(first.span.start), opening);
        for Decorator { expression, .. } in decorators {
            let (mut kept, mut before) =
                (expression.span(), std::mem::replace(&mut text, ", ".into()));
            // `@registry.add` is called as a method.
            if let Expression::StaticMemberExpression(member) = expression.without_parentheses()
                && !member.object.is_super()
            {
                kept = member.object.span();
                before += &format!("((o) => o.{}.bind(o))(", member.property.name);
                self.edits.insert(kept.end, ")");
            }
            self.edits.between(from, kept.start, before);
            from = kept.end;
        }
        from
    }

    /// A private member is first defined under a symbol, where decorators can replace it.
    fn head(
        &mut self,
        Head { start, decorators, modifiers, kind, is_static, key, end, then }: Head,
    ) {
        let opening = format!("; {}{modifiers}[__d.add([", static_word(is_static));
        let from = self.decorators(start, decorators, opening);
        let described = format!("], \"{kind}\", {is_static}, ");
        let written = match key {
            PropertyKey::StaticIdentifier(name) => quoted(&name.name),
            PropertyKey::PrivateIdentifier(name) => {
                let name = format!("#{}", name.name);
                format!(
                    "\"{name}\", {{ has: (o) => {name} in o, get: (o) => o.{name}, \
                     set: (o, v) => {{ o.{name} = v }} }}"
                )
            }
            _ => {
                self.edits.between(from, key.span().start, described);
                return self.edits.between(key.span().end, end, format!(")]{then}"));
            }
        };
        self.edits.between(from, end, format!("{described}{written})]{then}"));
    }

    fn method(&mut self, number: usize, method: &MethodDefinition) {
        let function = &method.value;
        let (kind, modifiers) = match method.kind {
            MethodDefinitionKind::Get => ("getter", "get ".to_owned()),
            MethodDefinitionKind::Set => ("setter", "set ".to_owned()),
            MethodDefinitionKind::Method => {
                let star = if function.generator { "*" } else { "" };
                ("method", format!("{}{star}", if function.r#async { "async " } else { "" }))
            }
            MethodDefinitionKind::Constructor => return self.misplaced = Some(method.span),
        };
        self.head(Head {
            start: method.span.start,
            decorators: &method.decorators,
            modifiers,
            kind,
            is_static: method.r#static,
            key: &method.key,
            end: function.span.start,
            then: String::new(),
        });
        walk::walk_method_definition(self, method);
        self.edits.insert(method.span.end, forwarders(number, kind, method.r#static, &method.key));
    }

    fn field(&mut self, number: usize, member: &ClassElement) {
        let (decorators, key, value, kind) = match member {
            ClassElement::PropertyDefinition(it) => (&it.decorators, &it.key, &it.value, "field"),
            ClassElement::AccessorProperty(it) => (&it.decorators, &it.key, &it.value, "accessor"),
            _ => return,
        };
        let (span, is_static) = (member.span(), member.r#static());
        let place = static_word(is_static);
        let (modifiers, stored) = match key.private_name() {
            _ if kind == "accessor" => {
                // As with tsc, a subclass or a decorator's replacement reaches a static one too.
                let (holder, store) =
                    (if is_static { "__written" } else { "this" }, self.private_name());
                let setter =
                    format!("{place}set [__d.key({number})](v) {{ {holder}.{store} = v }}");
                ("get ", format!("() {{ return {holder}.{store} }} {setter} {place}{store}"))
            }
            Some(name) => ("", format!("() {{}} {place}#{name}")),
            None => ("", String::new()),
        };
        let given = value.as_ref().map_or(Span::empty(span.end), GetSpan::span);
        self.head(Head {
            start: span.start,
            decorators,
            modifiers: modifiers.to_owned(),
            kind,
            is_static,
            key,
            end: given.start,
            then: format!("{stored} = __d.initial({number}, this, "),
        });
        walk::walk_class_element(self, member);
        let (after, forwarders) = (self.private_name(), forwarders(number, kind, is_static, key));
        let closing = format!("); {place}{after} = __d.defined({number}, this); {forwarders}");
        self.edits.between(given.end, span.end, closing);
    }

    fn private_name(&mut self) -> String {
        self.next_name += 1;
        format!("#__{}", self.next_name)
    }
}

/// What gives a private member its name, once it has been decorated.
fn forwarders(number: usize, kind: &str, is_static: bool, key: &PropertyKey) -> String {
    let Some(name) = key.private_name() else { return String::new() };
    let (place, member) = (static_word(is_static), format!("__d.member({number})"));
    let getter = |value: &str| format!("{place}get #{name}() {{ return {member}.{value} }}");
    let setter = format!("{place}set #{name}(v) {{ {member}.set.call(this, v) }}");
    match kind {
        "method" => getter("value"),
        "getter" => getter("get.call(this)"),
        "setter" => setter,
        "accessor" => getter("get.call(this)") + &setter,
        _ => String::new(),
    }
}

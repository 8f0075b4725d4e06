//! Reaches the hooks of a script that a bundler has wrapped in one call of one function.

use oxc::ast::ast::{ArrowFunctionBody, Expression, FunctionBody, Program, Statement};

use super::edits::Edits;

pub(super) fn open(program: &Program, hook: &str, edits: &mut Edits) {
    match program.body.as_slice() {
        [Statement::ExpressionStatement(only)] => {
            let Some(body) = called_body(&only.expression) else { return };
            if body.statements.iter().any(|statement| declares(statement, hook)) {
                edits.between(only.span.start, body.span.start + 1, "");
                edits.between(body.span.end - 1, only.span.end, "");
            }
        }
        // With a global name, the call returns the exports.
        [whole @ Statement::VariableDeclaration(only)] if !declares(whole, hook) => {
            if let [variable] = only.declarations.as_slice()
                && variable.init.as_ref().and_then(called_body).is_some()
                && let Some(name) = variable.id.get_identifier_name()
            {
                edits.insert(only.span.end, format!("; module.exports = {name};"));
            }
        }
        _ => {}
    }
}

fn called_body<'a>(expression: &'a Expression<'a>) -> Option<&'a FunctionBody<'a>> {
    let Expression::CallExpression(call) = expression.without_parentheses() else { return None };
    let body = match call.callee.without_parentheses() {
        Expression::ArrowFunctionExpression(arrow) if arrow.params.is_empty() && !arrow.r#async => {
            let ArrowFunctionBody::FunctionBody(body) = &arrow.body else { return None };
            body
        }
        Expression::FunctionExpression(function) if function.params.is_empty() => {
            function.body.as_ref()?
        }
        _ => return None,
    };
    call.arguments.is_empty().then_some(body)
}

fn declares(statement: &Statement, name: &str) -> bool {
    match statement {
        Statement::FunctionDeclaration(function) => function.name().is_some_and(|it| it == name),
        Statement::VariableDeclaration(variables) => {
            let mut names =
                variables.declarations.iter().filter_map(|it| it.id.get_identifier_name());
            names.any(|it| it == name)
        }
        _ => false,
    }
}

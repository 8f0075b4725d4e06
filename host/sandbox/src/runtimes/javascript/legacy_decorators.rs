//! TypeScript's `experimentalDecorators`: when they are meant, and the order that tsc gives them.

use oxc::allocator::Vec;
use oxc::ast::ast::{Expression, FormalParameter, Program, Statement};
use oxc::ast_visit::{Visit, VisitMut, walk, walk_mut};

/// Only the legacy kind of decorator can.
pub(super) fn decorates_a_parameter(program: &Program) -> bool {
    struct Finder(bool);
    impl<'a> Visit<'a> for Finder {
        fn visit_formal_parameter(&mut self, parameter: &FormalParameter<'a>) {
            self.0 |= !parameter.decorators.is_empty();
            walk::walk_formal_parameter(self, parameter);
        }
    }
    let mut finder = Finder(false);
    finder.visit_program(program);
    finder.0
}

/// oxc decorates members as they are written, and tsc the static ones last.
pub(super) fn put_static_members_last(program: &mut Program) {
    struct Sorter;
    impl<'a> VisitMut<'a> for Sorter {
        fn visit_statements(&mut self, statements: &mut Vec<'a, Statement<'a>>) {
            let decorates = |statement: &Statement| member_is_static(statement).is_some();
            for class in statements.chunk_by_mut(|one, next| decorates(one) && decorates(next)) {
                class.sort_by_key(member_is_static);
            }
            walk_mut::walk_statements(self, statements);
        }
    }
    Sorter.visit_program(program);
}

/// `None` unless it is `babelHelpers.decorate(decorators, A or A.prototype, ...)`.
fn member_is_static(statement: &Statement) -> Option<bool> {
    let Statement::ExpressionStatement(statement) = statement else { return None };
    let Expression::CallExpression(call) = &statement.expression else { return None };
    let is_decorating = call.callee.is_specific_member_access("babelHelpers", "decorate");
    call.arguments.get(1).filter(|_| is_decorating).map(|holder| !holder.is_member_expression())
}

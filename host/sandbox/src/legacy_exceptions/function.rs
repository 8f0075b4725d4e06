//! Rewrites one function. A `try` with two handlers becomes:
//!
//! ```text
//! block $done
//!   block $second
//!     block $first
//!       try_table (catch $a $first) (catch $b $second)  BODY  end
//!       br $done
//!     end
//!     FIRST HANDLER  br $done
//!   end
//!   SECOND HANDLER
//! end
//! ```
//!
//! A handler that is rethrown from keeps its exception in a new local. The code that a `delegate`
//! points at is wrapped in a block, after which the exception is thrown again.

use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasm_encoder::{BlockType, Catch, Function, Instruction, ValType};
use wasmparser::FunctionBody;

use super::signatures::{Signature, Signatures};

/// What is learnt of a block only after its start. Blocks are numbered as they begin, from the
/// function itself.
#[derive(Default)]
struct Plan {
    /// `None` stands for `catch_all`.
    handlers: Vec<Option<u32>>,
    /// For a `try` that ends in `delegate`: its depth there.
    delegates_to: Option<u32>,
    is_delegated_to: bool,
    /// The number of its local among the new ones, if it is rethrown from.
    exception: Option<u32>,
}

/// An open block of the old code. A level counts the open blocks of the new code.
struct Open<'a> {
    plan: &'a Plan,
    signature: Signature,
    /// Where a branch to this block goes.
    level: u32,
    /// Where an exception that is delegated to this block goes.
    delegate_level: u32,
    /// For a `try`, until its first handler.
    is_in_try_table: bool,
}

struct Writer<'a> {
    code: Function,
    signatures: &'a mut Signatures,
    first_new_local: u32,
    open: Vec<Open<'a>>,
    level: u32,
}

pub(super) fn rewrite(
    body: &FunctionBody,
    number: usize,
    signatures: &mut Signatures,
) -> anyhow::Result<Function> {
    let mut instructions = Vec::new();
    for operator in body.get_operators_reader()? {
        instructions.push(RoundtripReencoder.instruction(operator?)?);
    }
    let (plans, new_locals) = plan(&instructions);
    let mut locals = Vec::new();
    for group in body.get_locals_reader()? {
        let (count, kind) = group?;
        locals.push((count, RoundtripReencoder.val_type(kind)?));
    }
    let Signature { params, results } = signatures.of_body(number);
    let first_new_local = params.len() as u32 + locals.iter().map(|(count, _)| count).sum::<u32>();
    locals.extend((new_locals > 0).then_some((new_locals, ValType::EXNREF)));

    let code = Function::new(locals);
    let mut writer = Writer { code, signatures, first_new_local, open: vec![], level: 1 };
    let mut plans = plans.iter();
    let mut next_plan = || plans.next().expect("each block has a plan");
    writer.enter(next_plan(), Signature { params: vec![], results }, 1, false);
    for instruction in instructions {
        match block_type(&instruction) {
            Some(block) => writer.begin(instruction, block, next_plan()),
            None => writer.write(instruction),
        }
    }
    Ok(writer.code)
}

/// `None` unless the instruction begins a block.
fn block_type(instruction: &Instruction) -> Option<BlockType> {
    use Instruction::{Block, If, Loop, Try, TryTable};
    match instruction {
        Block(block) | Loop(block) | If(block) | Try(block) | TryTable(block, _) => Some(*block),
        _ => None,
    }
}

/// Also counts the new locals.
fn plan(instructions: &[Instruction]) -> (Vec<Plan>, u32) {
    let (mut plans, mut open, mut new_locals) = (vec![Plan::default()], vec![0], 0);
    for instruction in instructions {
        let outward = |depth: u32| open[open.len() - 1 - depth as usize];
        match *instruction {
            Instruction::Catch(tag) => plans[outward(0)].handlers.push(Some(tag)),
            Instruction::CatchAll => plans[outward(0)].handlers.push(None),
            Instruction::Rethrow(depth) => {
                plans[outward(depth)].exception.get_or_insert_with(|| {
                    new_locals += 1;
                    new_locals - 1
                });
            }
            Instruction::Delegate(depth) => {
                plans[outward(0)].delegates_to = Some(depth);
                plans[outward(depth + 1)].is_delegated_to = true;
                open.pop();
            }
            Instruction::End => drop(open.pop()),
            _ if block_type(instruction).is_some() => {
                open.push(plans.len());
                plans.push(Plan::default());
            }
            _ => {}
        }
    }
    (plans, new_locals)
}

impl<'a> Writer<'a> {
    fn begin(&mut self, instruction: Instruction, block: BlockType, plan: &'a Plan) {
        let signature = self.signatures.of_block(block);
        let (level, is_try) = (self.level + 1, matches!(instruction, Instruction::Try(_)));
        if is_try {
            self.begin_try(block, &signature, plan);
        } else {
            self.emit(&self.relabelled(instruction));
        }
        self.enter(plan, signature, level, is_try);
    }

    fn begin_try(&mut self, block: BlockType, signature: &Signature, plan: &Plan) {
        self.emit(&Instruction::Block(block));
        for &tag in plan.handlers.iter().rev() {
            let mut caught = self.signatures.payload_of(tag);
            caught.extend(plan.exception.map(|_| ValType::EXNREF));
            self.emit_block(&signature.params, &caught);
        }
        let handlers =
            plan.handlers.iter().zip(0..).map(|(&tag, label)| match (tag, plan.exception) {
                (Some(tag), None) => Catch::One { tag, label },
                (Some(tag), Some(_)) => Catch::OneRef { tag, label },
                (None, None) => Catch::All { label },
                (None, Some(_)) => Catch::AllRef { label },
            });
        let delegation = plan
            .delegates_to
            .map(|depth| Catch::AllRef { label: self.level - self.outward(depth).delegate_level });
        self.emit(&Instruction::TryTable(block, handlers.chain(delegation).collect()));
    }

    fn enter(&mut self, plan: &'a Plan, signature: Signature, level: u32, is_in_try_table: bool) {
        let params = signature.params.clone();
        self.open.push(Open { plan, signature, level, delegate_level: 0, is_in_try_table });
        self.begin_arm(&params);
    }

    fn write(&mut self, instruction: Instruction) {
        match instruction {
            Instruction::Else => {
                self.end_arm();
                self.emit(&instruction);
                self.begin_arm(&self.outward(0).signature.params.clone());
            }
            Instruction::Catch(tag) => self.begin_handler(Some(tag)),
            Instruction::CatchAll => self.begin_handler(None),
            Instruction::End | Instruction::Delegate(_) => {
                self.end_arm();
                self.leave_try_table();
                self.emit(&Instruction::End);
                self.open.pop();
            }
            Instruction::Rethrow(depth) => {
                let exception = self.outward(depth).plan.exception.expect("the plan saw this");
                self.emit(&Instruction::LocalGet(self.first_new_local + exception));
                self.emit(&Instruction::ThrowRef);
            }
            other => self.emit(&self.relabelled(other)),
        }
    }

    fn begin_handler(&mut self, tag: Option<u32>) {
        self.end_arm();
        self.leave_try_table();
        self.emit(&Instruction::Br(self.label(0)));
        self.emit(&Instruction::End);
        if let Some(exception) = self.outward(0).plan.exception {
            self.emit(&Instruction::LocalSet(self.first_new_local + exception));
        }
        self.begin_arm(&self.signatures.payload_of(tag));
    }

    fn leave_try_table(&mut self) {
        if std::mem::take(&mut self.innermost().is_in_try_table) {
            self.emit(&Instruction::End);
        }
    }

    /// An arm is a block's body, its `else`, or one handler.
    fn begin_arm(&mut self, params: &[ValType]) {
        if self.outward(0).plan.is_delegated_to {
            self.emit_block(params, &self.outward(0).signature.results.clone());
            self.emit_block(params, &[ValType::EXNREF]);
            self.innermost().delegate_level = self.level;
        }
    }

    fn end_arm(&mut self) {
        use Instruction::{Br, End, ThrowRef};
        if self.outward(0).plan.is_delegated_to {
            [Br(1), End, ThrowRef, End].iter().for_each(|instruction| self.emit(instruction));
        }
    }

    fn relabelled<'b>(&self, mut instruction: Instruction<'b>) -> Instruction<'b> {
        let relabel = |depth: &mut u32| *depth = self.label(*depth);
        match &mut instruction {
            Instruction::Br(depth)
            | Instruction::BrIf(depth)
            | Instruction::BrOnNull(depth)
            | Instruction::BrOnNonNull(depth)
            | Instruction::BrOnCast { relative_depth: depth, .. }
            | Instruction::BrOnCastFail { relative_depth: depth, .. } => relabel(depth),
            Instruction::BrTable(depths, default) => {
                depths.to_mut().iter_mut().chain([default]).for_each(relabel);
            }
            Instruction::TryTable(_, catches) => {
                for catch in catches.to_mut() {
                    let (Catch::One { label, .. }
                    | Catch::OneRef { label, .. }
                    | Catch::All { label }
                    | Catch::AllRef { label }) = catch;
                    relabel(label);
                }
            }
            _ => {}
        }
        instruction
    }

    fn label(&self, old_depth: u32) -> u32 {
        self.level - self.outward(old_depth).level
    }

    fn outward(&self, depth: u32) -> &Open<'a> {
        &self.open[self.open.len() - 1 - depth as usize]
    }

    fn innermost(&mut self) -> &mut Open<'a> {
        self.open.last_mut().expect("the function itself is open")
    }

    fn emit_block(&mut self, params: &[ValType], results: &[ValType]) {
        let block = self.signatures.block(params, results);
        self.emit(&Instruction::Block(block));
    }

    fn emit(&mut self, instruction: &Instruction) {
        self.level += u32::from(block_type(instruction).is_some());
        self.level -= u32::from(matches!(instruction, Instruction::End));
        self.code.instruction(instruction);
    }
}

//! Builds a script into its own copy of the runtime.
//!
//! Each import that a bot may not have becomes a function of the module. Those that fetch the script
//! allocate just as the host's would, so the heap, and with it every hook's fuel, is the same.

use sutda_rules::GameInfo;
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{
    CodeSection, DataCountSection, DataSection, EntityType, Function, FunctionSection,
    ImportSection, MemArg, Module, SectionId,
};
use wasmparser::{Parser, Payload, TypeRef};

use super::program::{CompiledScript, SHOW_MEMORY, SOURCE_INTERFACE, unpacked, world};
use crate::wit::ComponentizeError;

type Reencoded = Result<(), reencode::Error>;

struct Import<'a> {
    interface: &'a str,
    name: &'a str,
    signature: u32,
    old_index: u32,
}

#[derive(Default)]
struct Inliner<'a> {
    kept: Vec<Import<'a>>,
    /// With the bytes that each returns. One of another game returns nothing: it is never called.
    replaced: Vec<(Import<'a>, Option<&'a [u8]>)>,
    realloc: u32,
    old_segments: u32,
    has_data_count: bool,
}

/// A component that has the program built in.
pub(crate) fn standalone(
    runtime: &[u8],
    game: &GameInfo,
    program: &CompiledScript,
) -> Result<Vec<u8>, ComponentizeError> {
    let (world, runtime) = (world([game], ""), &*unpacked(runtime));
    let mut module = Module::new();
    Inliner::new(runtime, program, |interface| world.imports(interface))
        .and_then(|mut inliner| inliner.parse_core_module(&mut module, Parser::new(0), runtime))
        .map_err(|error| ComponentizeError(error.into()))?;
    world.componentize(&module.finish())
}

impl<'a> Inliner<'a> {
    fn new(
        runtime: &'a [u8],
        program: &'a CompiledScript,
        keeps: impl Fn(&str) -> bool,
    ) -> Result<Self, reencode::Error> {
        let mut inliner = Inliner::default();
        for payload in Parser::new(0).parse_all(runtime) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for (old_index, import) in (0..).zip(imports.into_imports()) {
                        let wasmparser::Import { module: interface, name, ty } = import?;
                        let TypeRef::Func(signature) = ty else { continue };
                        let import = Import { interface, name, signature, old_index };
                        if keeps(interface) {
                            inliner.kept.push(import);
                        } else {
                            let bytes =
                                program.field(name).filter(|_| interface == SOURCE_INTERFACE);
                            inliner.replaced.push((import, bytes));
                        }
                    }
                }
                Payload::ExportSection(exports) => {
                    let realloc = exports.into_iter().flatten().find(|e| e.name == "cabi_realloc");
                    inliner.realloc = realloc.expect("the C SDK exports it").index;
                }
                Payload::DataSection(segments) => inliner.old_segments = segments.count(),
                Payload::DataCountSection { .. } => inliner.has_data_count = true,
                _ => {}
            }
        }
        Ok(inliner)
    }

    /// Copies a data segment to new memory, and stores its address and length at the one argument.
    fn fetch(&self, segment: u32, length: i32) -> Function {
        let (result, address) = (0, 1);
        let field = |offset| MemArg { offset, align: 2, memory_index: 0 };
        let mut function = Function::new([(1, wasm_encoder::ValType::I32)]);
        let mut code = function.instructions();
        code.i32_const(0).i32_const(0).i32_const(1).i32_const(length).call(self.realloc);
        code.local_tee(address).i32_const(0).i32_const(length).memory_init(0, segment);
        code.local_get(result).local_get(address).i32_store(field(0));
        code.local_get(result).i32_const(length).i32_store(field(4)).end();
        function
    }
}

fn trap() -> Function {
    let mut function = Function::new([]);
    function.instructions().unreachable().end();
    function
}

/// Does nothing, for the fuel of the stub through which a component passes three arguments to the host.
fn idle_like_a_stub() -> Function {
    const STUB_INSTRUCTIONS: usize = 5;
    let mut function = Function::new([]);
    let mut code = function.instructions();
    for _ in 0..STUB_INSTRUCTIONS {
        code.i32_const(0).drop();
    }
    code.end();
    function
}

/// The replaced imports become the first functions of the module, so no other function moves.
impl Reencode for Inliner<'_> {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, reencode::Error> {
        let mut imports = self.kept.iter().chain(self.replaced.iter().map(|(import, _)| import));
        Ok(imports.position(|import| import.old_index == old).map_or(old, |new| new as u32))
    }

    fn parse_import_section(
        &mut self,
        new: &mut ImportSection,
        _: wasmparser::ImportSectionReader,
    ) -> Reencoded {
        for import in &self.kept {
            new.import(import.interface, import.name, EntityType::Function(import.signature));
        }
        Ok(())
    }

    fn parse_function_section(
        &mut self,
        new: &mut FunctionSection,
        old: wasmparser::FunctionSectionReader,
    ) -> Reencoded {
        for (import, _) in &self.replaced {
            new.function(import.signature);
        }
        reencode::utils::parse_function_section(self, new, old)
    }

    fn data_count(&mut self, old: u32) -> Result<u32, reencode::Error> {
        Ok(old + self.replaced.len() as u32)
    }

    fn intersperse_section_hook(
        &mut self,
        module: &mut Module,
        _: Option<SectionId>,
        before: Option<SectionId>,
    ) -> Reencoded {
        if before == Some(SectionId::Code) && !self.has_data_count {
            module.section(&DataCountSection { count: self.data_count(self.old_segments)? });
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        new: &mut CodeSection,
        old: wasmparser::CodeSectionReader,
    ) -> Reencoded {
        for (segment, (import, bytes)) in (self.old_segments..).zip(&self.replaced) {
            new.function(&match bytes {
                Some(bytes) => self.fetch(segment, bytes.len() as i32),
                None if import.name == SHOW_MEMORY => idle_like_a_stub(),
                None => trap(),
            });
        }
        reencode::utils::parse_code_section(self, new, old)
    }

    fn parse_data_section(
        &mut self,
        new: &mut DataSection,
        old: wasmparser::DataSectionReader,
    ) -> Reencoded {
        reencode::utils::parse_data_section(self, new, old)?;
        for (_, bytes) in &self.replaced {
            new.passive(bytes.unwrap_or_default().iter().copied());
        }
        Ok(())
    }
}

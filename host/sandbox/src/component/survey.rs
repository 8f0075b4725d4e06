//! The costs of a component that neither fuel nor wasmtime's limiter would see.

use wasmparser::{Operator, Validator, WasmFeatures};
use wasmtime::{Engine, ValRaw};
use wasmtime_environ::component::{
    ComponentTypesBuilder, GlobalInitializer, InstantiateModule, Trampoline, Translator,
    VMComponentOffsets,
};
use wasmtime_environ::{HostPtr, Module, ScopeVec, Tunables, VMOffsets};

use crate::operators;
use crate::refusal::Reason;

/// A generous figure for the records that wasmtime keeps of any instance.
const BOOKKEEPING_BYTES: u64 = 512;

/// It is found in the compile child, and travels at the end of the compiled code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Survey {
    /// What one seat's instances hold besides memories and tables.
    pub instance_bytes: u64,
    /// Whether one of its parts passes strings to another, which wasmtime copies for no fuel.
    pub passes_strings: bool,
    /// Whether the pool could refuse it something that the limit allows: a larger table, or a heap
    /// for objects and exceptions, which would take another seat's slot.
    pub outgrows_pool: bool,
}

impl Survey {
    pub const BYTES: usize = 10;

    /// Asks wasmtime's own translator, since nested components can instantiate a module many times.
    pub fn of(engine: &Engine, component: &[u8]) -> wasmtime::Result<Survey> {
        let (tunables, scope) = (Tunables::default_host(), ScopeVec::new());
        let mut validator = Validator::new_with_features(engine.get_wasm_features());
        let mut types = ComponentTypesBuilder::new(&validator);
        let (translation, modules) =
            Translator::new(&tunables, &mut validator, &mut types, &scope).translate(component)?;

        let whole = &translation.component;
        let core_instances = whole.initializers.iter().map(|initializer| match initializer {
            GlobalInitializer::InstantiateModule(InstantiateModule::Static(module, _), _) => {
                bytes_of_instance(&modules[*module].module)
            }
            _ => 0,
        });
        let component_instances = u64::from(whole.num_runtime_component_instances)
            * BOOKKEEPING_BYTES
            + u64::from(VMComponentOffsets::new(HostPtr, whole).size_of_vmctx());
        let mut trampolines = translation.trampolines.values();
        Ok(Survey {
            instance_bytes: component_instances + core_instances.sum::<u64>(),
            passes_strings: trampolines.any(|call| matches!(call, Trampoline::Transcoder { .. })),
            outgrows_pool: may_need_heap(component) || grows_tables(component)?,
        })
    }

    pub fn check(self) -> Result<(), Reason> {
        if !self.passes_strings {
            return Ok(());
        }
        Err(Reason::new(
            "its subcomponents pass strings to each other, which fuel cannot measure",
            "Pass them as list<u8>, or build the parts as one component.",
        ))
    }

    pub fn to_bytes(self) -> [u8; Survey::BYTES] {
        let mut bytes = [0; Survey::BYTES];
        bytes[0] = self.passes_strings.into();
        bytes[1] = self.outgrows_pool.into();
        bytes[2..].copy_from_slice(&self.instance_bytes.to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: [u8; Survey::BYTES]) -> Survey {
        let [passes_strings, outgrows_pool, instance_bytes @ ..] = bytes;
        Survey {
            instance_bytes: u64::from_le_bytes(instance_bytes),
            passes_strings: passes_strings != 0,
            outgrows_pool: outgrows_pool != 0,
        }
    }
}

fn may_need_heap(component: &[u8]) -> bool {
    let heap = WasmFeatures::GC_TYPES | WasmFeatures::EXCEPTIONS;
    Validator::new_with_features(WasmFeatures::all() - heap).validate_all(component).is_err()
}

fn grows_tables(component: &[u8]) -> wasmparser::Result<bool> {
    operators::any(component, |operator| matches!(operator, Operator::TableGrow { .. }))
}

fn bytes_of_instance(module: &Module) -> u64 {
    let segment = |&(_, length): &(_, u64)| {
        size_of::<Vec<ValRaw>>() as u64 + length * size_of::<ValRaw>() as u64
    };
    BOOKKEEPING_BYTES
        + u64::from(VMOffsets::new(HostPtr, module).size_of_vmctx())
        + module.passive_elements.values().map(segment).sum::<u64>()
}

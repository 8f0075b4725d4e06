//! What a seat runs.

use std::any::Any;
use std::sync::Arc;

use wasmtime::component::{ComponentExportIndex, InstancePre};

use super::{CallReader, State};

pub(crate) const STARTUP_INTERFACE: &str = "sutda-host:host/startup@1.0.0";

/// A script in the form that its runtime fetches. Only that runtime knows the type.
pub(crate) type Program = Arc<dyn Any + Send + Sync>;

/// A component that is compiled and linked. Clones share it.
#[derive(Clone)]
pub(crate) struct Code {
    pub component: InstancePre<State>,
    /// What its instances hold besides memories and tables.
    pub instance_bytes: u64,
    /// The script to run, if the component is a runtime.
    pub program: Option<Program>,
    /// Reads that script's calls.
    pub call_reader: Option<Arc<dyn CallReader>>,
    pub(super) start: Option<ComponentExportIndex>,
}

impl Code {
    pub fn new(component: InstancePre<State>, instance_bytes: u64) -> Code {
        let code =
            Code { component, instance_bytes, program: None, call_reader: None, start: None };
        Code { start: code.export(STARTUP_INTERFACE, "start"), ..code }
    }

    /// This runtime with a script to run.
    pub fn running(&self, program: Program) -> Code {
        let mut code = self.clone();
        code.program = Some(program);
        code
    }

    pub fn read_by(mut self, reader: Arc<dyn CallReader>) -> Code {
        self.call_reader = Some(reader);
        self
    }

    pub fn export(&self, interface: &str, function: &str) -> Option<ComponentExportIndex> {
        let component = self.component.component();
        component.get_export_index(Some(&component.get_export_index(None, interface)?), function)
    }
}

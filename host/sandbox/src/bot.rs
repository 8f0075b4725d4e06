//! A bot that has been admitted.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use sha2::{Digest, Sha256};
use sutda_rules::GameInfo;
use wasmtime::component::{ComponentExportIndex, InstancePre};

use crate::admit::Survey;
use crate::games;
use crate::loader::Loaded;
use crate::script::Program;
use crate::seat::State;

pub(crate) const STARTUP_INTERFACE: &str = "sutda-host:host/startup@1.0.0";

/// The hash by which records and arenas know a bot's file.
pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// Compiled, linked and ready for any number of games of one kind. Clones share everything.
#[derive(Clone)]
pub struct Bot(pub(crate) Arc<Parts>);

pub(crate) struct Parts {
    pub game: &'static GameInfo,
    pub sha256: String,
    pub notes: Vec<String>,
    pub component: InstancePre<State>,
    /// What its instances hold besides memories and tables.
    pub instance_bytes: u64,
    pub start: Option<ComponentExportIndex>,
    /// The game adapter's `Indices`.
    pub hooks: Box<dyn Any + Send + Sync>,
    pub program: Option<Arc<Program>>,
}

impl Parts {
    pub fn new(game: &'static GameInfo, sha256: String, loaded: Loaded) -> wasmtime::Result<Parts> {
        let Loaded { component, survey: Survey { instance_bytes, .. } } = loaded;
        let start = export_index(&component, STARTUP_INTERFACE, "start");
        let hooks = (games::binding(game).find_hooks)(&component)?;
        Ok(Parts {
            game,
            sha256,
            notes: Vec::new(),
            component,
            instance_bytes,
            start,
            hooks,
            program: None,
        })
    }
}

pub(crate) fn export_index(
    component: &InstancePre<State>,
    interface: &str,
    function: &str,
) -> Option<ComponentExportIndex> {
    let component = component.component();
    component.get_export_index(Some(&component.get_export_index(None, interface)?), function)
}

impl Bot {
    /// The hash of its file.
    pub fn sha256(&self) -> &str {
        &self.0.sha256
    }

    /// What its author should know although it was admitted. They may quote the file.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }
}

impl fmt::Debug for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bot({} {})", self.0.game.name, self.0.sha256)
    }
}

//! A plug-in game, whose rules say what a view and a move hold. Both are `serde_json`'s values.

use bindings::exports::sutda_host::plugin::hooks;
pub use serde_json::{self, Value, json};

use crate::glue::{Slot, with_bot};

/// A player of a plug-in game.
pub trait Bot {
    /// Chooses a move, which is never `null`.
    fn act(&mut self, view: Value) -> Value;
}

#[doc(hidden)]
pub mod bindings {
    #![allow(missing_docs)]
    wit_bindgen::generate!({
        path: ["../../wit/host.wit", "../../wit/plugin.wit"],
        inline: "package sutda-host:rust-sdk; world plugin { include sutda-host:plugin/bot@1.0.0; }",
        generate_all,
        with: { "sutda-host:host/services@1.0.0": crate::glue::services },
        pub_export_macro: true,
        export_macro_name: "export_plugin_hooks",
    });
    pub use export_plugin_hooks as export_hooks;
}

#[doc(hidden)]
#[macro_export]
macro_rules! __export_plugin {
    ($bot:ty) => {
        $crate::__export_bot!(plugin, $bot);
    };
}

/// Makes this crate a bot. The type must implement [`Bot`] and `Default`.
#[doc(inline)]
pub use __export_plugin as export;

thread_local!(static BOT: Slot<dyn Bot> = const { Slot::new(None) });

#[doc(hidden)]
pub struct Hooks;

impl Hooks {
    pub fn install(bot: Box<dyn Bot>) {
        BOT.set(Some(bot));
    }
}

impl hooks::Guest for Hooks {
    fn act(view: String) -> String {
        let view = serde_json::from_str(&view).expect("the host has checked the view");
        with_bot(&BOT, |bot| bot.act(view)).to_string()
    }
}

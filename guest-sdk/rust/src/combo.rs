//! Combo: search for the best nine-letter word before the turn's fuel runs out.

use bindings::exports::sutda_host::combo::hooks;
#[cfg(target_arch = "wasm32")]
use bindings::sutda_host::combo::scoring;
pub use hooks::TurnStart;

use crate::glue::{Slot, with_bot};
#[cfg(not(target_arch = "wasm32"))]
use crate::native as scoring;
#[cfg(not(target_arch = "wasm32"))]
pub use crate::native::set_score;

/// The letters in a word.
pub const WORD_LENGTH: usize = 9;

/// A Combo player.
pub trait Bot {
    /// Returns nine letters from a to z.
    fn find_word(&mut self, data: &TurnStart) -> String;
}

/// What `word` scores on this turn's table, at a price of 100,000 fuel.
pub fn score(word: impl AsRef<[u8]>) -> u32 {
    scoring::score(str::from_utf8(word.as_ref()).unwrap_or_default())
}

#[doc(hidden)]
pub mod bindings {
    #![allow(missing_docs)]
    wit_bindgen::generate!({
        path: ["../../wit/host.wit", "../../wit/combo.wit"],
        inline: "package sutda-host:rust-sdk; world combo { include sutda-host:combo/bot@1.0.0; }",
        generate_all,
        with: { "sutda-host:host/services@1.0.0": crate::glue::services },
        pub_export_macro: true,
        export_macro_name: "export_combo_hooks",
    });
    pub use export_combo_hooks as export_hooks;
}

#[doc(hidden)]
#[macro_export]
macro_rules! __export_combo {
    ($bot:ty) => {
        $crate::__export_bot!(combo, $bot);
    };
}

/// Makes this crate a bot. The type must implement [`Bot`] and `Default`.
#[doc(inline)]
pub use __export_combo as export;

thread_local!(static BOT: Slot<dyn Bot> = const { Slot::new(None) });

#[doc(hidden)]
pub struct Hooks;

impl Hooks {
    pub fn install(bot: Box<dyn Bot>) {
        BOT.set(Some(bot));
    }
}

impl hooks::Guest for Hooks {
    fn find_word(data: TurnStart) -> String {
        with_bot(&BOT, |bot| bot.find_word(&data))
    }
}

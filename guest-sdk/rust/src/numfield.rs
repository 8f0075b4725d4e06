//! Numfield: everyone bets at once, and higher bets take more shares of the pot.

use bindings::exports::sutda_host::numfield::hooks;
pub use hooks::Setup;

use crate::glue::{Slot, with_bot};

/// A Numfield player. `wit/numfield.wit` documents the hooks in full.
pub trait Bot {
    /// Called once, before the first bet.
    fn priv_init(&mut self, _setup: &Setup) {}

    /// Chooses the first bet.
    fn initial_turn(&mut self) -> i32;

    /// Chooses each later bet. Index 0 of both slices is this bot, and the first `turn_no` is 1.
    fn turn(&mut self, last_turns: &[i32], scores: &[i32], carry_over: i32, turn_no: u32) -> i32;

    /// Called last.
    fn destroy(&mut self) {}
}

#[doc(hidden)]
pub mod bindings {
    #![allow(missing_docs)]
    wit_bindgen::generate!({
        path: ["../../wit/host.wit", "../../wit/numfield.wit"],
        inline: "package sutda-host:rust-sdk; world numfield { include sutda-host:numfield/bot@1.0.0; }",
        generate_all,
        with: { "sutda-host:host/services@1.0.0": crate::glue::services },
        pub_export_macro: true,
        export_macro_name: "export_numfield_hooks",
    });
    pub use export_numfield_hooks as export_hooks;
}

#[doc(hidden)]
#[macro_export]
macro_rules! __export_numfield {
    ($bot:ty) => {
        $crate::__export_bot!(numfield, $bot);
    };
}

/// Makes this crate a bot. The type must implement [`Bot`] and `Default`.
#[doc(inline)]
pub use __export_numfield as export;

thread_local!(static BOT: Slot<dyn Bot> = const { Slot::new(None) });

#[doc(hidden)]
pub struct Hooks;

impl Hooks {
    pub fn install(bot: Box<dyn Bot>) {
        BOT.set(Some(bot));
    }
}

impl hooks::Guest for Hooks {
    fn priv_init(setup: Setup) {
        with_bot(&BOT, |bot| bot.priv_init(&setup));
    }

    fn initial_turn() -> i32 {
        with_bot(&BOT, |bot| bot.initial_turn())
    }

    fn turn(last_turns: Vec<i32>, scores: Vec<i32>, carry_over: i32, turn_no: u32) -> i32 {
        with_bot(&BOT, |bot| bot.turn(&last_turns, &scores, carry_over, turn_no))
    }

    fn destroy() {
        with_bot(&BOT, |bot| bot.destroy());
    }
}

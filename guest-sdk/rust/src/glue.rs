//! What the `export!` macros need. Not for authors.

use std::cell::RefCell;
use std::thread::LocalKey;

pub mod bindings {
    #![allow(missing_docs)]
    wit_bindgen::generate!({
        path: "../../wit/host.wit",
        inline: "package sutda-host:rust-sdk;
            world startup {
                import sutda-host:host/services@1.0.0;
                export sutda-host:host/startup@1.0.0;
            }",
        generate_all,
        pub_export_macro: true,
        export_macro_name: "export_startup",
    });
}

pub use bindings::exports::sutda_host::host::startup::Guest as Startup;
pub(crate) use bindings::sutda_host::host::services;

/// Where a game's module keeps the author's bot between hooks.
pub(crate) type Slot<B> = RefCell<Option<Box<B>>>;

pub(crate) fn with_bot<B: ?Sized, T>(
    slot: &'static LocalKey<Slot<B>>,
    hook: impl FnOnce(&mut B) -> T,
) -> T {
    slot.with_borrow_mut(|bot| hook(bot.as_mut().expect("the host calls start before any hook")))
}

pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let cause = panic.payload_as_str().unwrap_or("a value that is not text");
        let (message, line) = match panic.location() {
            // A line of the standard library or of a dependency is no line of the author's.
            Some(at) => (
                format!("panicked: {cause} ({}:{})", at.file(), at.line()),
                (!at.file().starts_with('/')).then_some(at.line()),
            ),
            None => (format!("panicked: {cause}"), None),
        };
        services::fail(services::FaultKind::Crash, &message, line);
    }));
}

/// A native linker refuses the names of the exports, so this only checks the type.
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __export_bot {
    ($game:ident, $bot:ty) => {
        const _: fn() = || {
            $crate::$game::Hooks::install(::std::boxed::Box::new(<$bot as Default>::default()));
        };
    };
}

#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
#[macro_export]
macro_rules! __export_bot {
    ($game:ident, $bot:ty) => {
        const _: () = {
            use $crate::$game::Hooks;

            struct Start;

            impl $crate::glue::Startup for Start {
                fn start() {
                    $crate::glue::report_panics();
                    Hooks::install(::std::boxed::Box::new(<$bot as Default>::default()));
                }
            }

            const _: () = {
        $crate::glue::bindings::export_startup!(Start with_types_in $crate::glue::bindings);
            };
    $crate::$game::bindings::export_hooks!(Hooks with_types_in $crate::$game::bindings);
        };
    };
}

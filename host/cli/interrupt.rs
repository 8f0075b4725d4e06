//! Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

pub const EXIT_CODE: u8 = 130;

static WAS_PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IS_WATCHED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C ends the program with [`EXIT_CODE`].
pub fn install() {
    // Without a handler the signal itself ends the program, which is nearly as good.
    let _ = ctrlc::set_handler(|| {
        if WAS_PRESSED.swap(true, Ordering::SeqCst) || !IS_WATCHED.load(Ordering::SeqCst) {
            std::process::exit(EXIT_CODE.into());
        }
    });
}

/// From now on the first Ctrl-C only sets this flag, so that the caller can stop in good order.
pub fn watch() -> &'static Arc<AtomicBool> {
    IS_WATCHED.store(true, Ordering::SeqCst);
    &WAS_PRESSED
}

pub fn was_pressed() -> bool {
    WAS_PRESSED.load(Ordering::SeqCst)
}

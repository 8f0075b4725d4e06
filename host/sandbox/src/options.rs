//! How a sandbox is set up.

use std::path::PathBuf;
use std::time::Duration;

use crate::cache::cache_folder;
use crate::engine::EngineParts;
use crate::seat::Watchdog;

/// What belongs to this machine and release. What decides a game is in its
/// [`sutda_rules::Conditions`].
#[derive(Clone)]
pub struct Options {
    /// What games can be played on.
    pub parts: EngineParts,
    /// How much CPU time each seat may take.
    pub watchdog: Watchdog,
    /// How many seats may be in play at once, over all threads.
    pub seats: usize,
    /// A program that calls [`crate::child_main`] when given [`crate::CHILD_COMMAND`].
    pub compiler: PathBuf,
    /// How much CPU time compiling one bot may take.
    pub compile_time: Duration,
    /// Where compiled bots are kept, if anywhere.
    pub cache: Option<PathBuf>,
    /// Is told why, before a wait that a person would wonder at.
    pub on_long_wait: fn(&str),
}

impl Options {
    /// The defaults, with room for one game of any size.
    pub fn new(compiler: PathBuf) -> Options {
        Options {
            parts: EngineParts::released(),
            watchdog: Watchdog::default(),
            seats: 16,
            compiler,
            compile_time: Duration::from_secs(240),
            cache: cache_folder(),
            on_long_wait: |_| {},
        }
    }
}

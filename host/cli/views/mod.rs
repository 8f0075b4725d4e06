//! Records, summaries and reports for a person at a terminal.

mod combo;
mod leaks;
mod numfield;
mod record;
mod summary;
mod sutda;

use std::fmt::{self, Write};

use sutda_rules::{Seed, Settings, text};

pub use leaks::leaks;
pub use record::ShowFlags;
pub use summary::summary;

use crate::output::{BOLD, DIM};

/// How each game tells its rounds.
const NARRATORS: &[(&str, record::Narrator)] =
    &[("sutda", sutda::rounds), ("numfield", numfield::rounds), ("combo", combo::rounds)];

pub fn heading(out: &mut String, title: &str, settings: &Settings, seed: &Seed) -> fmt::Result {
    writeln!(out, "{BOLD}{}{BOLD:#}", text::one_line(title))?;
    writeln!(out, "{DIM}{settings}, seed {}{DIM:#}\n", text::one_line(seed.as_str()))
}

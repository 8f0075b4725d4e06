//! Records, summaries and reports for a person at a terminal.

mod combo;
mod field;
mod grades;
mod leaks;
mod numfield;
mod plain;
mod plugin;
mod profile;
mod record;
mod summary;
mod sutda;
mod tuning;

use std::fmt::{self, Write};

use sutda_rules::{Record, Seed, Settings, Terms, text};

pub use grades::grades;
pub use leaks::leaks;
pub use profile::profile;
pub use record::{ShowFlags, one_round};
pub use summary::{remarks, summary};
pub use tuning::{tuning, tuning_verdict};

use crate::output::{BOLD, DIM};

fn narrator_of(record: &Record) -> record::Narrator {
    match &*record.game {
        _ if record.game_sha256.is_some() => plugin::rounds,
        sutda_rules::sutda::NAME => sutda::rounds,
        sutda_rules::numfield::NAME => numfield::rounds,
        sutda_rules::combo::NAME => combo::rounds,
        _ => plain::rounds,
    }
}

pub fn heading(
    out: &mut String,
    title: &str,
    settings: &Settings,
    terms: Terms,
    seed: &Seed,
) -> fmt::Result {
    writeln!(out, "{BOLD}{}{BOLD:#}", text::one_line(title))?;
    let line = format!("{}, seed {seed}", conditions(settings, terms));
    writeln!(out, "{DIM}{}{DIM:#}\n", text::one_line(&line))
}

/// The default terms go without saying.
pub fn conditions(settings: &Settings, terms: Terms) -> String {
    if terms == Terms::default() { settings.to_string() } else { format!("{settings}, {terms}") }
}

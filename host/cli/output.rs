//! Results on stdout, notes and errors on stderr, and whole files.

use std::fmt::{self, Display};
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use comfy_table::{CellAlignment, Table};
use serde::Serialize;
use sutda_rules::text;
use sutda_system::files::{self, Readers};

use crate::interrupt;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();

/// A mistake in the command line that clap cannot see.
#[derive(Debug)]
pub struct Usage(pub String);

impl Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

pub fn usage(mistake: impl Display) -> anyhow::Error {
    Usage(mistake.to_string()).into()
}

/// Prints what `write` writes. It must pass other people's text through [`sutda_rules::text`].
pub fn print(write: impl FnOnce(&mut String) -> fmt::Result) -> Result<()> {
    let mut text = String::new();
    write(&mut text)?;
    let mut stdout = match AutoStream::choice(&io::stdout()) {
        // Stripped here and written at once, because a stripping stream makes a system call for each line.
        ColorChoice::Never => {
            text = anstream::adapter::strip_str(&text).to_string();
            AutoStream::always_ansi(io::stdout().lock())
        }
        // It also tells a Windows console to show colours, and not their codes.
        choice => AutoStream::new(io::stdout().lock(), choice),
    };
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        // The reader has all that it wants, and the exit code should still tell the result.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to stdout"),
    }
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    let json = text::json(value)? + "\n";
    print(|out| fmt::Write::write_str(out, &json))
}

pub fn note(message: impl Display) {
    say(BOLD, "note", &message.to_string());
}

pub fn warn(message: impl Display) {
    say(BAD, "warning", &message.to_string());
}

fn say(style: Style, label: &str, message: &str) {
    let _ =
        writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", text::indented(message, "  "));
}

pub fn report(error: &anyhow::Error) -> ExitCode {
    if interrupt::was_pressed() {
        note(format_args!("{error:#}"));
        return interrupt::EXIT_CODE.into();
    }
    say(BAD, "error", &format!("{error:#}"));
    if sutda_system::shell::has_swallowed_quote() {
        note(
            r"if a path in quotes ends in \, leave that \ out: Windows takes it to escape the quote",
        );
    }
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

/// A table with no lines, whose columns after the first `text_columns` are numbers.
pub fn table(
    header: &[&str],
    text_columns: usize,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let mut table = Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(header);
    for row in rows {
        table.add_row(row.iter().map(|cell| text::one_line(cell)));
    }
    for (number, column) in table.column_iter_mut().enumerate() {
        column.set_padding((2, 0));
        if number >= text_columns {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// One word for the shell, on one line.
pub fn quoted(word: &str) -> String {
    sutda_system::shell::quoted(&text::one_line(word))
}

/// Replaces a file whole or not at all, and makes its folder if need be.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = match path.symlink_metadata() {
        // Such as /dev/stdout, which a rename would destroy.
        Ok(existing) if !existing.is_file() => fs::write(path, bytes),
        _ => files::replace(path, bytes, Readers::Usual),
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Refuses an output path that looks like a bot's source, as when an option's value was left out.
pub fn check_not_source(path: &Path, option: &str) -> Result<()> {
    match sutda_toolchains::Language::of_file(path) {
        Some(language) => Err(usage(format_args!(
            "{option} would write to {}, which is named like {} source",
            path.display(),
            language.title
        ))),
        None => Ok(()),
    }
}

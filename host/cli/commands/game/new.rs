//! `game new`: a working game to change.

use std::fmt::Write;
use std::path::{self, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use sutda_plugin::{EXAMPLES, example_files};

use crate::output::{self, quoted};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write it in. Its name becomes the game's
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The game to start from
    #[arg(long, value_name = "EXAMPLE", default_value = EXAMPLES[0], value_parser = PossibleValuesParser::new(EXAMPLES))]
    from: String,
}

pub fn run(Args { folder, from }: &Args) -> Result<()> {
    let whole = path::absolute(folder)?;
    let name = whole.file_name().unwrap_or_default().to_string_lossy();
    let files = example_files(from, &name);
    for (path, _) in &files {
        let path = folder.join(path);
        ensure!(
            path.symlink_metadata().is_err(),
            "{}: it exists, and is never overwritten; choose another folder",
            path.display()
        );
    }
    files
        .iter()
        .try_for_each(|(path, text)| output::write_file(&folder.join(path), text.as_bytes()))?;
    let game = crate::flags::plugin_at(folder)?;
    // A folder that is named like a game of the release would be taken for that.
    let is_shadowed = sutda_rules::Catalogue::built_in().named(game.typed()).is_ok();
    let typed = quoted(&format!("{}{}", if is_shadowed { "./" } else { "" }, game.typed()));
    let referee = files.iter().map(|(path, _)| path).find(|path| path.starts_with("referee"));
    let referee = folder.join(referee.expect("every example has one"));
    output::print(|out| {
        writeln!(
            out,
            "Wrote the game {}. Its rules are in code in {}.\n",
            game.name,
            referee.display()
        )?;
        writeln!(
            out,
            "  sutda-host play --game {typed} {}",
            game.sparring_partners[..2].join(" ")
        )?;
        writeln!(out, "  sutda-host game check {typed}")?;
        writeln!(out, "  sutda-host new my-bot --game {typed}")
    })
}

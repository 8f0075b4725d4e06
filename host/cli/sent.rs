//! Reading what a stranger sent, and finding a script's files in it.

use std::path::Path;

use anyhow::Result;
use sutda_project::{Unpacked, Unpacker, readable_name};

use crate::bots::BotFile;
use crate::names;

/// A file alone, or all of a folder or an archive.
pub fn read_sent(path: &Path) -> Result<Unpacked> {
    let name = path.file_name().filter(|_| !path.is_dir()).unwrap_or_default();
    path.metadata()?;
    let mut unpacker = Unpacker::default();
    unpacker.add_from_disk(&readable_name(name.as_encoded_bytes()), path)?;
    Ok(unpacker.finish()?)
}

/// A script with the files that it uses, or a `.wasm` file.
pub fn script_in(sent: &Unpacked, file: &str, is_only_bot: bool) -> BotFile {
    let (project, main) = sent.around(file, None);
    let bot =
        BotFile::of_bytes(names::stem(main.as_ref()), main.as_ref(), sent.files[file].clone());
    if bot.is_script() { bot.in_project(project.project_of(main, is_only_bot)) } else { bot }
}

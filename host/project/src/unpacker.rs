//! Reads all that one person handed in, opens its archives and leaves out its litter.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use sutda_rules::{quantity, text};
use zip::ZipArchive;

use crate::limits::{MAX_PATH_BYTES, too_many};
use crate::packed::{checked_path, damaged, open_zip};
use crate::tree::{join, name_of};
use crate::{
    MAX_PROJECT_BYTES, Problem, Syntax, Unpacked, entry_names, is_never_needed, readable_name,
};

/// All that is read, archives and their contents alike.
const MAX_BYTES: u64 = 512 << 20;
const MAX_KEPT_FILES: usize = 5000;
/// Litter included.
const MAX_ENTRIES: usize = 200_000;
const MAX_ARCHIVES: usize = 20;
const MAX_NOTES: usize = 10;
const ARCHIVE_ENDINGS: [&str; 4] = [".zip", ".tar", ".tar.gz", ".tgz"];

/// Gathers an [`Unpacked`]. Its methods fail only if the whole passes a limit.
pub struct Unpacker {
    unpacked: Unpacked,
    max_bytes: u64,
    bytes_read: u64,
    entries: usize,
}

/// Whether a file of this name is an archive that can be opened.
pub fn is_archive(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ARCHIVE_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Whether a file of this name is a compiled bot.
pub fn is_wasm(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".wasm")
}

/// A clone's `.git` holds what the teacher's git wrote, which may be a token.
fn is_own_file(path: &Path, top: &Path) -> bool {
    let Ok(real) = path.canonicalize() else { return false };
    let is_kept = |within: &Path| !within.iter().any(|it| is_never_needed(&it.to_string_lossy()));
    real.is_file() && real.strip_prefix(top).is_ok_and(is_kept)
}

impl Default for Unpacker {
    fn default() -> Unpacker {
        Unpacker::with_limit(MAX_BYTES)
    }
}

impl Unpacker {
    /// It reads at most this much, of archives and their contents together.
    pub fn with_limit(max_bytes: u64) -> Unpacker {
        Unpacker { unpacked: Unpacked::default(), max_bytes, bytes_read: 0, entries: 0 }
    }

    /// Adds a file that is in memory.
    pub fn add_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        self.add_file(name, bytes.len() as u64, bytes)
    }

    /// Adds a file, or all of a folder, under the path `name`, which is empty for the top. A link is
    /// followed only to a file within that folder.
    pub fn add_from_disk(&mut self, name: &str, path: &Path) -> Result<(), Problem> {
        let top = path.canonicalize().unwrap_or_default();
        let mut waiting = vec![(name.to_owned(), top.clone())];
        while let Some((name, path)) = waiting.pop() {
            let is_link = path.is_symlink();
            if path.is_dir() && !is_link {
                match fs::read_dir(&path) {
                    Ok(entries) => {
                        for entry in entries.flatten() {
                            self.count_entry()?;
                            let own = readable_name(entry.file_name().as_encoded_bytes());
                            let inner = join(&name, &own).filter(|_| !is_never_needed(&own));
                            waiting.extend(inner.map(|inner| (inner, entry.path())));
                        }
                    }
                    Err(error) => self.leave_out(&name, format_args!("it cannot be read: {error}")),
                }
            } else if !is_own_file(&path, &top) {
                self.leave_out(
                    &name,
                    "it is not a file of the submission's own, but a link or the like",
                );
            } else {
                match File::open(&path).and_then(|file| Ok((file.metadata()?.len(), file))) {
                    Ok((size, file)) => self.add_file(&name, size, file)?,
                    Err(error) => self.leave_out(&name, format_args!("it cannot be read: {error}")),
                }
            }
        }
        Ok(())
    }

    /// Adds the entry at `position`, under the path `folder/name`.
    pub fn add_zip_entry(
        &mut self,
        folder: &str,
        name: &str,
        zip: &mut ZipArchive<impl Read + Seek>,
        position: usize,
    ) -> Result<(), Problem> {
        let Some(path) = self.path_within(folder, name)? else { return Ok(()) };
        match zip.by_index(position) {
            Ok(entry) if entry.is_symlink() => self.leave_out(&path, "it is a link"),
            Ok(entry) => self.add_file(&path, entry.size(), entry)?,
            Err(error) => self.leave_out(&path, damaged("it", error)),
        }
        Ok(())
    }

    /// Adds a file that is said to have `size` bytes, unless it is litter.
    fn add_file(&mut self, name: &str, size: u64, contents: impl Read) -> Result<(), Problem> {
        if name.split('/').any(is_never_needed) {
            return Ok(());
        }
        let may_be_large = is_archive(name) || is_wasm(name);
        if size > MAX_PROJECT_BYTES as u64 && !may_be_large {
            let limit = quantity::size(MAX_PROJECT_BYTES as u64);
            self.leave_out(name, format_args!("it is larger than {limit}"));
            return Ok(());
        }
        self.count_bytes(size)?;
        let mut bytes = Vec::new();
        match contents.take(size).read_to_end(&mut bytes) {
            Ok(_) => drop(self.unpacked.files.insert(name.to_owned(), bytes)),
            Err(error) => self.leave_out(name, format_args!("it cannot be read: {error}")),
        }
        match self.unpacked.files.len() > MAX_KEPT_FILES {
            true => Err(too_many(MAX_KEPT_FILES, "files, the limit for a submission")),
            false => Ok(()),
        }
    }

    fn leave_out(&mut self, name: &str, why: impl std::fmt::Display) {
        if self.unpacked.notes.len() < MAX_NOTES && !name.split('/').any(is_never_needed) {
            let name = text::shortened(if name.is_empty() { "." } else { name }, MAX_PATH_BYTES);
            self.unpacked.notes.push(format!("{name} was left out: {why}"));
        }
    }

    /// Opens the archives, and those within them.
    pub fn finish(mut self) -> Result<Unpacked, Problem> {
        let mut data = BTreeMap::new();
        for opened in 0.. {
            let mut names = self.unpacked.files.keys();
            let Some(name) = names.find(|name| is_archive(name)).cloned() else { break };
            if opened == MAX_ARCHIVES {
                return Err(too_many(MAX_ARCHIVES, "archives, the limit for a submission"));
            }
            let bytes = self.unpacked.files.remove(&name).unwrap_or_default();
            if self.is_read_by_a_script(&name) {
                data.insert(name, bytes);
            } else if name.to_ascii_lowercase().ends_with(".zip") {
                self.add_zip(&name, &bytes)?;
            } else if bytes.starts_with(b"\x1f\x8b") {
                self.add_tar(&name, MultiGzDecoder::new(&*bytes))?;
            } else {
                self.add_tar(&name, &*bytes)?;
            }
        }
        self.unpacked.files.extend(data);
        self.unpacked.notes.sort();
        Ok(self.unpacked)
    }

    fn is_read_by_a_script(&self, archive: &str) -> bool {
        let is_named_in = |script: &[u8]| {
            let script = String::from_utf8_lossy(script);
            ["'", "\""].iter().any(|quote| script.contains(&format!("{}{quote}", name_of(archive))))
        };
        let mut files = self.unpacked.files.iter();
        files.any(|(path, bytes)| Syntax::of(path) == Some(Syntax::Python) && is_named_in(bytes))
    }

    fn add_zip(&mut self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        let opened =
            open_zip(bytes, MAX_ENTRIES).and_then(|mut zip| Ok((entry_names(&mut zip)?, zip)));
        let (inner_names, mut zip) = match opened {
            Ok(opened) => opened,
            Err(problem) => {
                self.leave_out(name, problem);
                return Ok(());
            }
        };
        let mut entries = inner_names.iter().enumerate();
        entries
            .try_for_each(|(position, inner)| self.add_zip_entry(name, inner, &mut zip, position))
    }

    fn add_tar(&mut self, name: &str, bytes: impl Read) -> Result<(), Problem> {
        // Even what is skipped must be unpacked on the way.
        let allowance = self.max_bytes - self.bytes_read;
        let mut archive = tar::Archive::new(bytes.take(allowance));
        let mut add_all = || -> io::Result<Result<(), Problem>> {
            for entry in archive.entries()? {
                let entry = entry?;
                let added = match self.path_within(name, &readable_name(&entry.path_bytes())) {
                    Ok(Some(path)) if entry.header().entry_type().is_file() => {
                        self.add_file(&path, entry.size(), entry)
                    }
                    other => other.map(drop),
                };
                if added.is_err() {
                    return Ok(added);
                }
            }
            Ok(Ok(()))
        };
        match add_all() {
            Ok(added) => added?,
            Err(error) => self.leave_out(name, format_args!("it is damaged ({error})")),
        }
        self.count_bytes(allowance - archive.into_inner().limit())
    }

    /// `None` for a folder, and for what has no safe path.
    fn path_within(&mut self, archive: &str, inner: &str) -> Result<Option<String>, Problem> {
        self.count_entry()?;
        match checked_path(inner) {
            Ok(path) if path.is_empty() || inner.ends_with(['/', '\\']) => Ok(None),
            Ok(path) => Ok(join(archive, &path)),
            Err(Problem { cause, .. }) => {
                self.leave_out("a file", cause);
                Ok(None)
            }
        }
    }

    fn count_entry(&mut self) -> Result<(), Problem> {
        self.entries += 1;
        match self.entries > MAX_ENTRIES {
            true => Err(too_many(MAX_ENTRIES, "files and folders, the limit for a submission")),
            false => Ok(()),
        }
    }

    fn count_bytes(&mut self, bytes: u64) -> Result<(), Problem> {
        self.bytes_read = self.bytes_read.saturating_add(bytes);
        if self.bytes_read <= self.max_bytes {
            return Ok(());
        }
        let limit = quantity::size(self.max_bytes);
        let cause = format!("unpacked, it holds more than {limit}, the limit for a submission");
        Err(Problem::new(cause, "Leave out what the bot does not need."))
    }
}

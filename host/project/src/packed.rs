//! A bot's files in a zip. Nothing of one is ever written to a disk.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{Cursor, ErrorKind, Read, Write};

use sutda_rules::{GameInfo, text};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use crate::gather::{Data, gather};
use crate::limits::{MAX_ENTRIES, MAX_PATH_BYTES, Tally, too_many};
use crate::main_file::project_in;
use crate::tree::{Entry, Tree, entries_among, has_folder_among, join};
use crate::{Problem, Project, entry_names};

/// In the comment of a zip that [`Project::to_zip`] made, the main file follows this.
const MAIN_MARK: &str = "sutda-host main file: ";
const ENTRY_SIGNATURE: &[u8] = b"PK\x01\x02";
const ZIP_AGAIN: &str = "Zip the bot's folder again.";

pub(crate) struct Zip<'a> {
    archive: RefCell<ZipArchive<Cursor<&'a [u8]>>>,
    files: BTreeMap<String, Stored>,
}

struct Stored {
    position: usize,
    bytes: u64,
    is_link: bool,
}

/// Whether [`Project::to_zip`] made these bytes, whatever their file is called.
pub fn is_packed(bytes: &[u8]) -> bool {
    let end = &bytes[bytes.len().saturating_sub(MAIN_MARK.len() + MAX_PATH_BYTES)..];
    bytes.starts_with(b"PK\x03\x04") && String::from_utf8_lossy(end).contains(MAIN_MARK)
}

/// The main file that [`Project::to_zip`] has marked, if it made this zip.
pub fn marked_main(bytes: &[u8]) -> Option<String> {
    let zip = open_zip(bytes, MAX_ENTRIES).ok()?;
    Some(str::from_utf8(zip.comment()).ok()?.strip_prefix(MAIN_MARK)?.to_owned())
}

impl Project {
    /// The one bot in a zip.
    ///
    /// # Errors
    /// If the zip is damaged, passes a limit, has a link or a path that leads out of it, or does not
    /// hold exactly one bot.
    pub fn from_zip(bytes: &[u8], game: &GameInfo) -> Result<Project, Problem> {
        let zip = Zip::open(bytes)?;
        let comment = String::from_utf8_lossy(zip.archive.borrow().comment()).into_owned();
        match comment.strip_prefix(MAIN_MARK).filter(|main| zip.has(main)) {
            Some(main) => gather(&zip, main, Data::All),
            None => project_in(&zip, game),
        }
    }

    /// The same files always give the same bytes, which records know the bot by.
    pub fn to_zip(&self) -> Vec<u8> {
        let files = self.files.iter().map(|(path, bytes)| (path.clone(), &**bytes));
        zip_of(files, &format!("{MAIN_MARK}{}", self.main))
    }
}

/// It holds no time and nothing of this machine.
pub(crate) fn zip_of<'a>(
    files: impl Iterator<Item = (String, &'a [u8])>,
    comment: &str,
) -> Vec<u8> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Stored)
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    let write = || -> Result<_, ZipError> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            zip.start_file(path, options)?;
            zip.write_all(bytes)?;
        }
        zip.set_comment(comment)?;
        Ok(zip.finish()?.into_inner())
    };
    write().expect("a project is within a zip's limits")
}

impl<'a> Zip<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Zip<'a>, Problem> {
        let mut archive = open_zip(bytes, MAX_ENTRIES)?;
        let mut files = BTreeMap::new();
        for (position, name) in entry_names(&mut archive)?.into_iter().enumerate() {
            let entry = archive.by_index_raw(position).map_err(|it| damaged("it", it))?;
            let file = Stored { position, bytes: entry.size(), is_link: entry.is_symlink() };
            let path = checked_path(&name)?;
            if !name.ends_with(['/', '\\']) {
                files.insert(path, file);
            }
        }
        let zip = Zip { archive: RefCell::new(archive), files };
        let mut tally = Tally::default();
        for path in zip.files_under("")? {
            tally.add(&path, zip.regular_file(&path)?.bytes)?;
        }
        Ok(zip)
    }

    fn regular_file(&self, path: &str) -> Result<&Stored, Problem> {
        Some(&self.files[path]).filter(|file| !file.is_link).ok_or_else(|| {
            let cause = format!("{path} is a link, which a zip may not have");
            Problem::new(cause, "Copy in what it stands for.")
        })
    }
}

impl Tree for Zip<'_> {
    fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    fn has_folder(&self, path: &str) -> bool {
        has_folder_among(&self.files, path)
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        let stored = self.regular_file(path)?;
        Tally::default().add(path, stored.bytes)?;
        let (mut archive, mut bytes) = (self.archive.borrow_mut(), Vec::new());
        let mut entry = archive.by_index(stored.position).map_err(|it| damaged(path, it))?;
        // The reader fails as soon as it passes the size that the zip states.
        entry.read_to_end(&mut bytes).map_err(|it| damaged(path, it.into()))?;
        Ok(bytes)
    }

    fn entries(&self, folder: &str) -> Vec<Entry> {
        entries_among(&self.files, folder)
    }
}

pub(crate) fn open_zip(
    bytes: &[u8],
    max_entries: usize,
) -> Result<ZipArchive<Cursor<&[u8]>>, Problem> {
    // The reader would keep every entry before it could be asked how many there are.
    if bytes.windows(4).filter(|four| *four == ENTRY_SIGNATURE).count() > max_entries {
        return Err(too_many(max_entries, "entries, the limit for a zip"));
    }
    ZipArchive::new(Cursor::new(bytes)).map_err(|it| damaged("it", it))
}

pub(crate) fn checked_path(name: &str) -> Result<String, Problem> {
    let is_absolute = name.starts_with(['/', '\\']) || name.get(1..2) == Some(":");
    let shown = text::shortened(name, 100);
    if is_absolute || name.split(['/', '\\']).any(|part| part == "..") {
        return Err(Problem::new(format!("its entry {shown} leads out of the zip"), ZIP_AGAIN));
    }
    join("", name).ok_or_else(|| {
        let cause = format!("the path of its entry {shown} is longer than {MAX_PATH_BYTES} bytes");
        Problem::new(cause, "Shorten it.")
    })
}

pub(crate) fn damaged(what: &str, error: ZipError) -> Problem {
    let is_unsupported = match &error {
        ZipError::Io(error) => error.kind() == ErrorKind::Unsupported,
        other => matches!(
            other,
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_)
        ),
    };
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            Problem::new(format!("{what} is locked with a password"), "Zip it again without one.")
        }
        _ if is_unsupported => Problem::new(
            format!("{what} is packed in a way that is not supported ({error})"),
            "Zip it again with the usual method, which is Deflate.",
        ),
        _ => Problem::new(format!("{what} is damaged or is no zip ({error})"), ZIP_AGAIN),
    }
}

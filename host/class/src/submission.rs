//! What was handed in under one name, and how its files are put back as their author had them.

use std::path::Path;
use std::time::SystemTime;

use sutda_project::{Problem, Unpacked, Unpacker};
use sutda_toolchains::Language;

use crate::listing::Item;
use crate::platforms::{self, Platform};

const CLOSED_ARCHIVES: [&str; 6] = ["7z", "rar", "egg", "alz", "xz", "bz2"];
/// Only so many are renamed, since each takes a search through all the files.
const MAX_RESUBMITTED_FILES: usize = 50;

/// One sender's files in a download.
#[derive(Clone, Default)]
pub struct Submission {
    /// The sender, as far as its name in the download tells.
    pub name: String,
    /// Where it, or the last of its files, lies in the download.
    pub path: String,
    /// Whether the platform says so.
    pub is_late: bool,
    /// Its name before an assignment's was taken off.
    pub(crate) whole_name: String,
    /// The platform's number for the sender.
    pub(crate) sender: Option<(Platform, String)>,
    /// Whether the teacher seems to have put it beside what a platform gave.
    pub(crate) is_added: bool,
    /// A loose file that is no code, which is somebody's only if it has a student's name.
    pub(crate) is_stray: bool,
    /// Whether it is a link that must not be followed.
    pub(crate) is_borrowed: bool,
    /// Each with its path in the submission, in the order of their upload.
    pub(crate) parts: Vec<(String, Item)>,
}

impl Submission {
    /// Its files, as its sender named them.
    ///
    /// # Errors
    /// If it passes a limit, or is a link to another's.
    pub fn unpack(&self) -> Result<Unpacked, Problem> {
        if self.is_borrowed {
            let cause = format!("{} is a link, which could lead to anybody's work", self.path);
            return Err(Problem::new(cause, "Copy in what it stands for."));
        }
        let (mut unpacker, mut notes) = (Unpacker::default(), Vec::new());
        for (at, (name, item)) in self.parts.iter().enumerate() {
            match self.parts[at + 1..].iter().find(|(later, _)| later == name && !name.is_empty()) {
                Some((_, later)) => notes.push(format!("{} replaces {}", later.name, item.name)),
                None => item.add_to(&mut unpacker, name)?,
            }
        }
        let mut unpacked = unpacker.finish()?;
        let closed = unpacked.files.keys().find(|path| is_closed_archive(path));
        let note =
            |path| format!("{path} was not opened: only .zip, .tar and .tar.gz archives are");
        unpacked.notes.extend(notes.into_iter().chain(closed.map(note)));
        if let Some((Platform::Canvas, _)) = self.sender {
            undo_resubmissions(&mut unpacked);
        }
        undo_text_endings(&mut unpacked);
        Ok(unpacked)
    }

    pub(crate) fn changed(&self) -> Option<SystemTime> {
        self.parts.iter().filter_map(|(_, item)| item.changed()).max()
    }

    pub(crate) fn sender_id(&self) -> Option<&str> {
        self.sender.as_ref().map(|(_, id)| id.as_str())
    }
}

pub(crate) fn is_closed_archive(name: &str) -> bool {
    let ending = Path::new(name).extension().unwrap_or_default();
    CLOSED_ARCHIVES.iter().any(|closed| ending.eq_ignore_ascii_case(closed))
}

/// Renames `odds-1.py` to `odds.py`, which is what the bot imports, unless a file mentions `odds-1`. The
/// highest number wins.
fn undo_resubmissions(unpacked: &mut Unpacked) {
    let is_mentioned = |name: &str| {
        let stem = platforms::stem(name);
        unpacked.files.values().any(|bytes| String::from_utf8_lossy(bytes).contains(stem))
    };
    let loose = unpacked.files.keys().filter(|path| !path.contains('/'));
    let mut renamed: Vec<_> = loose
        .filter_map(|path| Some((platforms::resubmission(path)?, path.clone())))
        .take(MAX_RESUBMITTED_FILES)
        .filter(|(_, path)| !is_mentioned(path))
        .collect();
    renamed.sort();
    for ((first, _), path) in renamed {
        rename(unpacked, &path, first);
    }
}

/// Notepad adds `.txt`, and so do students whose platform takes no other kind of file.
fn undo_text_endings(unpacked: &mut Unpacked) {
    let is_source = |path: &str| Language::of_file(path.as_ref()).is_some();
    if !unpacked.files.keys().any(|path| is_source(path)) {
        for path in Vec::from_iter(unpacked.files.keys().cloned()) {
            if let Some(source) = path.strip_suffix(".txt").filter(|it| is_source(it)) {
                rename(unpacked, &path, source.to_owned());
            }
        }
    }
}

fn rename(unpacked: &mut Unpacked, from: &str, to: String) {
    let bytes = unpacked.files.remove(from).unwrap_or_default();
    let earlier =
        if unpacked.files.contains_key(&to) { ", in place of the earlier one" } else { "" };
    unpacked.notes.push(format!("{from} was read as {to}{earlier}"));
    unpacked.files.insert(to, bytes);
}

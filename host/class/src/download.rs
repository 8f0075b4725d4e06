//! A class's download, as one submission for each sender.

use std::collections::BTreeMap;
use std::path::Path;

use sutda_project::{Problem, Unpacked, Unpacker, is_archive, is_never_needed};
use sutda_toolchains::{LANGUAGES, Language};

use crate::error::{ClassError, at};
use crate::listing::Item;
use crate::platforms::{self, Label};

const MAX_SUBMISSIONS: usize = 5000;
/// Each is looked for in all the others.
const MAX_LOOSE_FILES: usize = 50;
const CLOSED_ARCHIVES: [&str; 6] = ["7z", "rar", "egg", "alz", "xz", "bz2"];
/// What a project has at its top, besides a starter's main file.
const PROJECT_MARKS: [&str; 4] = ["src", "package.json", "Cargo.toml", "go.mod"];

/// A folder or a zip that holds a class's work.
pub struct Download {
    /// In order of path.
    pub submissions: Vec<Submission>,
}

/// What was handed in under one name.
#[derive(Clone)]
pub struct Submission {
    /// The sender, as far as its name in the download tells.
    pub name: String,
    /// Where it, or the first of its files, lies in the download.
    pub path: String,
    /// Whether the platform says so.
    pub is_late: bool,
    /// Moodle's or Canvas's number for the sender.
    pub(crate) platform_id: Option<String>,
    /// A loose file that is no code, which is somebody's only if it has a student's name.
    pub(crate) is_stray: bool,
    /// Each with its path in the submission.
    parts: Vec<(String, Item)>,
    /// Whether it is a link that must not be followed.
    is_borrowed: bool,
}

impl Download {
    /// `out` is the grading's own folder, which may lie in the download.
    ///
    /// # Errors
    /// If it cannot be read, or holds too many submissions.
    pub fn open(path: &Path, out: Option<&Path>) -> Result<Download, ClassError> {
        let out = out.and_then(|out| out.canonicalize().ok());
        let is_wanted = |item: &Item| {
            let is_out = item
                .on_disk()
                .is_some_and(|it| Some(it) == out.as_deref() || crate::GradingFolder::is_at(it));
            !is_never_needed(&item.name) && !is_out
        };
        let mut top = Item::open(path)?;
        let items = loop {
            let mut items = top.children().map_err(at(path))?;
            items.retain(is_wanted);
            match &Vec::from_iter(items.iter().filter(|item| may_hold_code(item)))[..] {
                [only] if is_wrapper(only) => top = (*only).clone(),
                _ => break items,
            }
        };
        let submissions = submissions_of(&top, &items);
        if submissions.len() > MAX_SUBMISSIONS {
            let problem = format!("it holds more than {MAX_SUBMISSIONS} submissions, the limit");
            return Err(at(path)(problem));
        }
        Ok(Download { submissions })
    }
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
        let mut unpacker = Unpacker::default();
        for (name, item) in &self.parts {
            item.add_to(&mut unpacker, name)?;
        }
        let mut unpacked = unpacker.finish()?;
        let closed = unpacked.files.keys().find(|path| is_closed_archive(path));
        let note =
            |path| format!("{path} was not opened: only .zip, .tar and .tar.gz archives are");
        unpacked.notes.extend(closed.map(note));
        if self.platform_id.is_some() {
            undo_resubmissions(&mut unpacked);
        }
        undo_text_endings(&mut unpacked);
        Ok(unpacked)
    }

    pub(crate) fn changed(&self) -> u128 {
        self.parts.iter().map(|(_, item)| item.changed()).max().unwrap_or(0)
    }

    /// Its name before an assignment's was taken off.
    pub(crate) fn whole_name(&self) -> &str {
        match (&self.platform_id, &self.parts[0].1) {
            (Some(_), _) => &self.name,
            (None, item) => own_name(item),
        }
    }
}

fn submissions_of(top: &Item, items: &[Item]) -> Vec<Submission> {
    let files = items.iter().filter(|item| !item.is_folder && may_hold_code(item));
    let is_canvas = platforms::is_canvas(&Vec::from_iter(files.map(|item| &*item.name)));
    let label_of = |item| label_of(item, is_canvas);
    let plain = items.iter().filter(|item| label_of(item).is_none() && may_hold_code(item));
    let plain: Vec<_> = plain.collect();
    let are_clones = plain.len() > 1 && plain.iter().all(|it| it.holds(|it| it.name == ".git"));
    let is_certain = |prefix: &str| are_clones || top.name == format!("{prefix}submissions");
    let names: Vec<_> = plain.iter().map(|item| own_name(item)).collect();
    let prefix = platforms::assignment_prefix(&names, is_certain).unwrap_or_default();

    // A platform's files go together by its number, and loose files by their stem.
    let mut by_sender = BTreeMap::<(Option<&str>, &str, bool), Submission>::new();
    for item in items {
        let label = label_of(item);
        let own = own_name(item);
        let (key, name) = match &label {
            Some(label) => ((Some(label.id), "", false), label.student),
            None if item.is_folder || is_archive(&item.name) => ((None, &*item.name, true), own),
            None => ((None, own, false), own),
        };
        let name = if label.is_some() { name } else { name.strip_prefix(prefix).unwrap_or(name) };
        let name = Some(name.trim()).filter(|name| !name.is_empty());
        let submission = by_sender.entry(key).or_insert_with(|| Submission {
            name: name.unwrap_or(key.0.unwrap_or(&item.name)).to_owned(),
            path: item.path.clone(),
            is_late: false,
            platform_id: key.0.map(str::to_owned),
            is_stray: true,
            parts: Vec::new(),
            is_borrowed: false,
        });
        let file = label.as_ref().map(|label| label.file).filter(|file| !file.is_empty());
        let path = if item.is_folder { "" } else { file.unwrap_or(&item.name) };
        submission.parts.push((path.to_owned(), item.clone()));
        submission.is_late |= label.as_ref().is_some_and(|label| label.is_late);
        submission.is_stray &= label.is_none() && !may_hold_code(item);
        submission.is_borrowed |= is_borrowed(item, top);
    }
    let mut submissions: Vec<_> = by_sender.into_values().collect();
    submissions.sort_by(|one, other| one.path.cmp(&other.path));
    submissions
}

fn label_of(item: &Item, is_canvas: bool) -> Option<Label<'_>> {
    let in_canvas = || platforms::canvas(&item.name).filter(|_| is_canvas && !item.is_folder);
    platforms::moodle(&item.name).or_else(in_canvas)
}

fn own_name(item: &Item) -> &str {
    if item.is_folder { &item.name } else { platforms::stem(&item.name) }
}

fn may_hold_code(item: &Item) -> bool {
    let name = item.name.strip_suffix(".txt").unwrap_or(&item.name);
    item.is_folder
        || is_archive(name)
        || is_closed_archive(name)
        || Language::of_file(name.as_ref()).is_some()
        || name.to_ascii_lowercase().ends_with(".wasm")
}

fn is_closed_archive(name: &str) -> bool {
    let ending = Path::new(name).extension().unwrap_or_default();
    CLOSED_ARCHIVES.iter().any(|closed| ending.eq_ignore_ascii_case(closed))
}

/// Whether the only folder of a download holds the class, and is not the only student's.
fn is_wrapper(item: &Item) -> bool {
    let marks_project = |inner: &Item| {
        PROJECT_MARKS.contains(&&*inner.name)
            || LANGUAGES.iter().any(|language| language.main_file == inner.name)
    };
    let count = |items: Vec<Item>| items.iter().filter(|inner| may_hold_code(inner)).count();
    item.is_folder
        && !item.on_disk().is_some_and(Path::is_symlink)
        && platforms::moodle(&item.name).is_none()
        && !item.holds(marks_project)
        && (item.holds(|inner| inner.is_folder) || item.children().map_or(0, count) > 1)
}

/// Only the teacher can have made a link to a folder elsewhere.
fn is_borrowed(item: &Item, top: &Item) -> bool {
    let (Some(link), Some(top)) = (item.on_disk(), top.on_disk()) else { return false };
    let is_elsewhere =
        |real: &Path| real.is_dir() && !real.starts_with(top) && !top.starts_with(real);
    link.is_symlink() && !link.canonicalize().is_ok_and(|real| is_elsewhere(&real))
}

/// Other files know `odds-1.py` as `odds.py`, unless they mention its new name.
fn undo_resubmissions(unpacked: &mut Unpacked) {
    let is_mentioned = |name: &str| {
        let stem = platforms::stem(name);
        unpacked.files.values().any(|bytes| String::from_utf8_lossy(bytes).contains(stem))
    };
    let loose = unpacked.files.keys().filter(|path| !path.contains('/')).take(MAX_LOOSE_FILES);
    let mut renamed: Vec<_> = loose
        .filter_map(|path| Some((platforms::resubmission(path)?, path.clone())))
        .filter(|(_, path)| !is_mentioned(path))
        .collect();
    renamed.sort();
    for ((first, _), path) in renamed.into_iter().rev() {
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
    if !unpacked.files.contains_key(&to) {
        let bytes = unpacked.files.remove(from).unwrap_or_default();
        unpacked.notes.push(format!("{from} was read as {to}"));
        unpacked.files.insert(to, bytes);
    }
}

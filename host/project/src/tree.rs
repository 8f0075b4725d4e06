//! Files by path, whether they lie on a disk, in a zip or in memory.

use std::collections::BTreeMap;
use std::ops::Bound;

use crate::Problem;
use crate::limits::{MAX_ENTRIES, MAX_PATH_BYTES, too_many};
use crate::litter::is_litter;

pub(crate) struct Entry {
    pub path: String,
    pub is_folder: bool,
}

pub(crate) trait Tree {
    /// Whether there is such a file. Litter counts here, since an import may name it.
    fn has(&self, path: &str) -> bool;

    fn has_folder(&self, path: &str) -> bool;

    /// At most one byte more than a project may hold.
    fn read(&self, path: &str) -> Result<Vec<u8>, Problem>;

    /// What lies directly in a folder, litter apart, in order of name.
    fn entries(&self, folder: &str) -> Vec<Entry>;

    /// The files at any depth, litter apart.
    fn files_under(&self, folder: &str) -> Result<Vec<String>, Problem> {
        let (mut files, mut folders, mut seen) = (Vec::new(), vec![folder.to_owned()], 0);
        while let Some(folder) = folders.pop() {
            let entries = self.entries(&folder);
            seen += entries.len();
            if seen > MAX_ENTRIES {
                return Err(too_many(MAX_ENTRIES, "files and folders"));
            }
            for entry in entries.into_iter().filter(|entry| entry.path.len() <= MAX_PATH_BYTES) {
                if entry.is_folder { &mut folders } else { &mut files }.push(entry.path);
            }
        }
        files.sort();
        Ok(files)
    }
}

/// [`Tree::has_folder`] for files that are listed by path.
pub(crate) fn has_folder_among<T>(files: &BTreeMap<String, T>, path: &str) -> bool {
    let inside = format!("{path}/");
    first_from(files, Bound::Included(&inside)).is_some_and(|it| it.starts_with(&inside))
}

/// [`Tree::entries`] for files that are listed by path.
pub(crate) fn entries_among<T>(files: &BTreeMap<String, T>, folder: &str) -> Vec<Entry> {
    let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let (mut entries, mut next) = (Vec::new(), first_from(files, Bound::Included(&start)));
    while let Some(rest) = next.and_then(|path| path.strip_prefix(&start)) {
        let (name, is_folder) = rest.split_once('/').map_or((rest, false), |(it, _)| (it, true));
        let path = format!("{start}{name}");
        // `0` is the character after `/`, so this steps over all that a folder holds.
        let after_folder = format!("{path}0");
        next = first_from(
            files,
            match is_folder {
                true => Bound::Included(&after_folder),
                false => Bound::Excluded(&path),
            },
        );
        let holds = |inner: String| files.contains_key(&inner) || has_folder_among(files, &inner);
        if !is_litter(name, is_folder, |mark| holds(format!("{path}/{mark}"))) {
            entries.push(Entry { path, is_folder });
        }
    }
    entries
}

fn first_from<'a, T>(files: &'a BTreeMap<String, T>, start: Bound<&str>) -> Option<&'a String> {
    files.range::<str, _>((start, Bound::Unbounded)).map(|(path, _)| path).next()
}

pub(crate) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub(crate) fn name_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

pub(crate) fn stem_of(path: &str) -> &str {
    name_of(path).rsplit_once('.').map_or(name_of(path), |(stem, _)| stem)
}

/// The folders above a file, from its own to the top one, which is "".
pub(crate) fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder_of(path)), |at| (!at.is_empty()).then(|| folder_of(at)))
}

/// Without `.` and `..`, or `None` if it would lead above the top folder.
pub(crate) fn join(folder: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/")).filter(|path| path.len() <= MAX_PATH_BYTES)
}

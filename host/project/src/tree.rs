//! Files by path, whether they lie on a disk or in a zip.

use crate::Problem;
use crate::limits::{MAX_ENTRIES, MAX_PATH_BYTES, too_many};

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

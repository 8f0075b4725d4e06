//! The files and folders of a download, whether it lies on a disk or is a zip.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use chrono::NaiveDate;
use sutda_project::{Problem, Unpacker, entry_names, is_never_needed, readable_name};
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::error::{ClassError, at};

type SharedZip = Arc<Mutex<ZipArchive<BufReader<File>>>>;

/// A file, or a folder with all that it holds.
#[derive(Clone)]
pub(crate) struct Item {
    pub name: String,
    /// From the top of the download.
    pub path: String,
    pub is_folder: bool,
    place: Place,
}

#[derive(Clone)]
enum Place {
    Disk(PathBuf),
    /// Each entry's position, and its path within the item, which is empty for a file.
    Zip(SharedZip, Vec<(usize, String)>),
}

impl Item {
    pub fn open(path: &Path) -> Result<Item, ClassError> {
        let real = path.canonicalize().map_err(at(path))?;
        let is_folder = real.is_dir();
        let name = if is_folder { real.file_name() } else { real.file_stem() };
        let name = readable_name(name.unwrap_or_default().as_encoded_bytes());
        let place = match is_folder {
            true => Place::Disk(real),
            false => {
                let file = BufReader::new(File::open(path).map_err(at(path))?);
                let mut zip = ZipArchive::new(file).map_err(|error| {
                    at(path)(format!(
                        "it is neither a folder nor a whole zip ({error}). Download it again, or \
                         unpack it and give the folder"
                    ))
                })?;
                let names = entry_names(&mut zip).map_err(at(path))?;
                let paths = names.iter().map(|name| name.replace('\\', "/"));
                let paths = paths.map(|path| path.trim_start_matches("./").to_owned());
                Place::Zip(Arc::new(zip.into()), paths.enumerate().collect())
            }
        };
        Ok(Item { name, path: String::new(), is_folder: true, place })
    }

    /// In order of name, litter included.
    pub fn children(&self) -> io::Result<Vec<Item>> {
        let child = |name: String, is_folder, place| {
            let path = format!("{}/{name}", self.path).trim_start_matches('/').to_owned();
            Item { name, path, is_folder, place }
        };
        let mut children = Vec::new();
        match &self.place {
            Place::Disk(folder) => {
                for entry in fs::read_dir(folder)? {
                    let entry = entry?;
                    let name = readable_name(entry.file_name().as_encoded_bytes());
                    children.push(child(name, entry.path().is_dir(), Place::Disk(entry.path())));
                }
            }
            Place::Zip(zip, entries) => {
                let mut by_name = BTreeMap::<_, Vec<_>>::new();
                for (position, path) in entries {
                    let (name, within) = path.split_once('/').unwrap_or((path, ""));
                    let group = by_name.entry((name, name != path)).or_default();
                    group.push((*position, within.to_owned()));
                }
                let named = by_name.into_iter().filter(|((name, _), _)| !name.is_empty());
                children.extend(named.map(|((name, is_folder), entries)| {
                    child(name.to_owned(), is_folder, Place::Zip(Arc::clone(zip), entries))
                }));
            }
        }
        children.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(children)
    }

    /// A zip on the disk as a folder, or a folder as it is.
    pub fn as_folder(&self) -> Option<Item> {
        let is_zip = self.name.to_ascii_lowercase().ends_with(".zip");
        match self.on_disk() {
            Some(path) if path.is_symlink() => None,
            _ if self.is_folder => Some(self.clone()),
            Some(path) if is_zip => {
                Some(Item { path: self.path.clone(), ..Item::open(path).ok()? })
            }
            _ => None,
        }
    }

    /// The path of the folder that it lies in.
    pub fn parent(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(parent, _)| parent)
    }

    pub fn holds(&self, is_wanted: impl Fn(&Item) -> bool) -> bool {
        self.is_folder && self.children().is_ok_and(|children| children.iter().any(is_wanted))
    }

    pub fn on_disk(&self) -> Option<&Path> {
        match &self.place {
            Place::Disk(path) => Some(path),
            Place::Zip(..) => None,
        }
    }

    /// When its newest file was changed. A zip's times have no zone, and are taken for UTC.
    pub fn changed(&self) -> Option<SystemTime> {
        match &self.place {
            Place::Disk(path) => {
                let walk = WalkDir::new(path).into_iter();
                let own =
                    walk.filter_entry(|it| !is_never_needed(&it.file_name().to_string_lossy()));
                let files = own.flatten().filter(|entry| entry.file_type().is_file());
                files.filter_map(|file| file.metadata().ok()?.modified().ok()).max()
            }
            Place::Zip(zip, entries) => {
                let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                let times = entries.iter().filter_map(|(position, _)| {
                    zip.by_index_raw(*position).ok().filter(|it| it.is_file())?.last_modified()
                });
                let time = times.max()?;
                let day = NaiveDate::from_ymd_opt(
                    time.year().into(),
                    time.month().into(),
                    time.day().into(),
                )?;
                let time = day.and_hms_opt(
                    time.hour().into(),
                    time.minute().into(),
                    time.second().into(),
                )?;
                Some(time.and_utc().into())
            }
        }
    }

    /// A file gets the path `name`, and a folder's files come under it.
    pub fn add_to(&self, unpacker: &mut Unpacker, name: &str) -> Result<(), Problem> {
        match &self.place {
            Place::Disk(path) => unpacker.add_from_disk(name, path),
            Place::Zip(zip, entries) => {
                let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                entries.iter().try_for_each(|(position, within)| match self.is_folder {
                    true => unpacker.add_zip_entry(name, within, &mut zip, *position),
                    false => unpacker.add_zip_entry("", name, &mut zip, *position),
                })
            }
        }
    }
}

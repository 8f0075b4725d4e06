//! Compiled bots on disk. Entries are native code, so the folder must be this user's alone.
//!
//! An entry is written whole and then renamed, and ends with a checksum. Any failure only means
//! compiling again.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};
use sutda_system::files;
use xxhash_rust::xxh3::Xxh3;

const MAX_BYTES: u64 = 1 << 30;
const CHECKSUM_BYTES: usize = 16;
const EXTENSION: &str = "cwasm";
/// Marking an entry as used is a write, so it is done only this often.
const USE_RESOLUTION: Duration = Duration::from_secs(3600);

/// `SUTDA_HOST_CACHE`, or the usual place for a user's caches. An empty variable means no cache.
pub(crate) fn cache_folder() -> Option<PathBuf> {
    match std::env::var_os("SUTDA_HOST_CACHE") {
        Some(folder) => (!folder.is_empty()).then(|| folder.into()),
        None => Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("sutda-host")),
    }
}

/// The cache's folder, made if need be, unless others can write to it. A build that keeps a compiler
/// or its output there would otherwise run what they put in.
pub fn trusted_cache_folder() -> Option<PathBuf> {
    std::path::absolute(Cache::open(cache_folder()).folder?).ok()
}

/// Whether this user's compiled bots are kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CacheState {
    /// They are, in this folder.
    Working(PathBuf),
    /// `SUTDA_HOST_CACHE` is empty, or there is no home folder.
    Off,
    /// They are not, for this reason, which names its cure.
    Unusable(String),
}

/// Tries the user's cache, making its folder if need be.
pub fn cache_state() -> CacheState {
    let Some(folder) = cache_folder() else { return CacheState::Off };
    if let Some(problem) = Cache::open(Some(folder.clone())).problem {
        return CacheState::Unusable(problem);
    }
    match files::create_private_folder(&folder).and_then(|()| tempfile::tempfile_in(&folder)) {
        Ok(_) => CacheState::Working(folder),
        Err(error) => CacheState::Unusable(format!(
            "compiled bots are not cached, because {} cannot be written: {error}; set \
             SUTDA_HOST_CACHE to another folder",
            folder.display()
        )),
    }
}

/// Bytes other than compiled bots that are slow to make, kept in the same folder under the same limit.
#[derive(Clone)]
pub struct BuildCache(Cache);

impl BuildCache {
    /// The user's. If there is none that can be trusted, it keeps nothing.
    pub fn open() -> BuildCache {
        BuildCache(Cache::open(cache_folder()))
    }

    /// What was put under this name, if it is still there and whole.
    pub fn get(&self, name: &str) -> Option<Vec<u8>> {
        self.0.get(BuildCache::key(name))?.read().ok()
    }

    /// Keeps the bytes if it can.
    pub fn put(&self, name: &str, bytes: &[u8]) {
        self.0.put(BuildCache::key(name), bytes);
    }

    /// No text starts with this byte, so no name can reach an entry that is loaded as native code.
    fn key(name: &str) -> Key {
        Key(Sha256::digest([b"\xff", name.as_bytes()].concat()).into())
    }
}

#[derive(Clone, Copy)]
pub struct Key([u8; 32]);

impl Key {
    pub fn of(name: &str) -> Key {
        Key(Sha256::digest(name).into())
    }

    /// It covers the key too, so that an entry under another's name is damage.
    fn checksum(self, mut artifact: impl Read) -> io::Result<[u8; CHECKSUM_BYTES]> {
        let (mut hash, mut chunk) = (Xxh3::new(), [0; 1 << 16]);
        hash.update(&self.0);
        while let length @ 1.. = artifact.read(&mut chunk)? {
            hash.update(&chunk[..length]);
        }
        Ok(hash.digest128().to_le_bytes())
    }
}

/// An artifact whose checksum was right.
pub struct Entry {
    pub file: File,
    /// Without the checksum.
    length: u64,
}

impl Entry {
    pub fn read(&self) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.length as usize];
        self.read_at(0, &mut bytes).map(|()| bytes)
    }

    pub fn last_bytes<const N: usize>(&self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.read_at(self.length.saturating_sub(N as u64), &mut bytes).map(|()| bytes)
    }

    fn read_at(&self, start: u64, bytes: &mut [u8]) -> io::Result<()> {
        (&self.file).seek(SeekFrom::Start(start))?;
        (&self.file).read_exact(bytes)
    }
}

#[derive(Clone)]
pub struct Cache {
    folder: Option<PathBuf>,
    most_bytes: u64,
    problem: Option<String>,
}

impl Cache {
    pub fn open(folder: Option<PathBuf>) -> Cache {
        let mut cache = Cache { folder: None, most_bytes: MAX_BYTES, problem: None };
        let Some(folder) = folder else { return cache };
        let created = files::create_private_folder(&folder);
        match created.and_then(|()| fs::metadata(&folder)) {
            Ok(metadata) if files::is_private(&folder, &metadata) => cache.folder = Some(folder),
            Ok(_) => {
                cache.problem = Some(format!(
                    "compiled bots are not cached, because {}, or set SUTDA_HOST_CACHE to a folder of your own",
                    files::why_not_private(&folder)
                ));
            }
            // A read-only disk is nothing to complain of.
            Err(_) => {}
        }
        cache
    }

    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    /// The entry, open and checked. It is mapped, not read, which saves a large part of a short run.
    pub fn get(&self, key: Key) -> Option<Entry> {
        let path = self.path(key)?;
        let file = File::open(&path).ok()?;
        let metadata = file.metadata().ok().filter(|it| files::is_private(&path, it))?;
        let length = metadata.len().checked_sub(CHECKSUM_BYTES as u64)?;
        let artifact = (&file).take(length);
        let (found, mut stored) = (key.checksum(artifact).ok()?, [0; CHECKSUM_BYTES]);
        (&file).read_exact(&mut stored).ok()?;
        if metadata.modified().ok()?.elapsed().is_ok_and(|age| age > USE_RESOLUTION) {
            let _ = files::touch(&path);
        }
        (found == stored).then_some(Entry { file, length })
    }

    pub fn put(&self, key: Key, artifact: &[u8]) {
        let (Some(folder), Some(path)) = (&self.folder, self.path(key)) else { return };
        let write = || -> io::Result<()> {
            let suffix = format!(".{EXTENSION}");
            let mut file = tempfile::Builder::new().suffix(&suffix).tempfile_in(folder)?;
            file.write_all(artifact)?;
            file.write_all(&key.checksum(artifact)?)?;
            file.persist(&path)?;
            self.evict(folder)
        };
        let _ = write();
    }

    fn path(&self, key: Key) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(hex::encode(key.0)).with_extension(EXTENSION))
    }

    /// Keeps the most recently used entries that fit. Files that are not ours are left alone.
    fn evict(&self, folder: &Path) -> io::Result<()> {
        let mut entries: Vec<_> = fs::read_dir(folder)?
            .filter_map(|entry| Some(entry.ok()?.path()))
            .filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION))
            .filter_map(|path| {
                let metadata = path.metadata().ok()?;
                Some((metadata.modified().ok()?, metadata.len(), path))
            })
            .collect();
        entries.sort();
        let mut kept = 0;
        for (_, bytes, path) in entries.iter().rev() {
            kept += bytes;
            if kept > self.most_bytes {
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    fn scratch() -> (tempfile::TempDir, Cache) {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open(Some(folder.path().join("cache")));
        (folder, cache)
    }

    #[test]
    fn damage_of_any_kind_is_a_miss() {
        let (_folder, cache) = scratch();
        let (key, other) = (Key::of("a"), Key::of("b"));
        cache.put(key, b"artifact");
        assert!(cache.get(key).is_some());

        let path = cache.path(key).unwrap();
        fs::copy(&path, cache.path(other).unwrap()).unwrap();
        assert!(cache.get(other).is_none());
        let whole = fs::read(&path).unwrap();
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 1;
            for damaged in [&flipped, &whole[..at]] {
                fs::write(&path, damaged).unwrap();
                assert!(cache.get(key).is_none());
            }
        }
    }

    #[test]
    fn the_least_recently_used_entry_goes_first() {
        let (folder, mut cache) = scratch();
        cache.most_bytes = 250;
        let bystander = folder.path().join("cache/notes.txt");
        fs::write(&bystander, [0; 1000]).unwrap();
        let keys = ["oldest but used", "old", "new"].map(Key::of);
        for (key, days) in keys[..2].iter().zip([9, 5]) {
            cache.put(*key, &[0; 100]);
            let then = SystemTime::now() - Duration::from_secs(days * 86_400);
            let entry = File::options().write(true).open(cache.path(*key).unwrap());
            entry.unwrap().set_modified(then).unwrap();
        }
        cache.get(keys[0]).unwrap();
        cache.put(keys[2], &[0; 100]);
        assert_eq!(keys.map(|key| cache.get(key).is_some()), [true, false, true]);
        assert!(bystander.exists());
    }

    #[test]
    #[cfg(unix)]
    fn a_folder_that_others_can_write_is_not_trusted() {
        use std::os::unix::fs::PermissionsExt;

        let (folder, cache) = scratch();
        cache.put(Key::of("a"), b"artifact");
        let path = folder.path().join("cache");
        fs::set_permissions(&path, fs::Permissions::from_mode(0o777)).unwrap();
        let cache = Cache::open(Some(path));
        assert!(cache.get(Key::of("a")).is_none());
        assert!(cache.problem().unwrap().contains("other users can write"));
    }
}

//! Files' names as their authors typed them, whatever system stored them.

use std::io::{Read, Seek};

use encoding_rs::Encoding;
use icu_normalizer::ComposingNormalizerBorrowed;
use zip::ZipArchive;

use crate::Problem;
use crate::decode::guess_encoding;
use crate::packed::damaged;

/// The name of each entry, in the zip's order.
///
/// # Errors
/// If the zip is damaged.
pub fn entry_names(archive: &mut ZipArchive<impl Read + Seek>) -> Result<Vec<String>, Problem> {
    let mut stored = Vec::new();
    for position in 0..archive.len() {
        let entry = archive.by_index_raw(position).map_err(|it| damaged("it", it))?;
        stored.push(entry.name_raw().to_vec());
    }
    // Windows writes names in the encoding of its own language, and does not say which.
    let legacy = stored.iter().filter(|name| str::from_utf8(name).is_err());
    let legacy = guess_encoding(&legacy.take(100).cloned().collect::<Vec<_>>().join(&b' '));
    Ok(stored.iter().map(|name| decoded(name, || legacy)).collect())
}

/// For a name on a disk, which an unzip tool may have left in a zip's encoding.
pub fn readable_name(name: &[u8]) -> String {
    decoded(name, || guess_encoding(name))
}

fn decoded(name: &[u8], legacy: impl FnOnce() -> &'static Encoding) -> String {
    composed(&str::from_utf8(name).map_or_else(|_| legacy().decode(name).0, Into::into))
}

/// macOS stores a Korean name letter by letter, where a script has whole syllables.
pub fn composed(name: &str) -> String {
    ComposingNormalizerBorrowed::new_nfc().normalize(name).into_owned()
}

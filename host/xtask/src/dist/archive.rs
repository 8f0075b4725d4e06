//! Writes archives with fixed dates and owners, so that the same files give the same bytes.

use std::io::{Cursor, Write};

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipWriter};

/// 1980, where a zip's dates start. Some tools take 0 for no date at all.
const DATE: u64 = 315_532_800;

#[derive(Clone)]
pub struct PackedFile {
    pub path: String,
    pub bytes: Vec<u8>,
    pub is_program: bool,
}

impl PackedFile {
    pub fn new(path: &str, bytes: impl Into<Vec<u8>>) -> PackedFile {
        PackedFile { path: path.to_owned(), bytes: bytes.into(), is_program: false }
    }

    pub fn under(&self, folder: &str) -> PackedFile {
        PackedFile { path: format!("{folder}/{}", self.path), ..self.clone() }
    }

    fn mode(&self) -> u32 {
        if self.is_program { 0o755 } else { 0o644 }
    }
}

pub fn zip(files: &[PackedFile]) -> Result<Vec<u8>> {
    let options =
        SimpleFileOptions::default().last_modified_time(DateTime::default()).system(System::Unix);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        zip.start_file(&file.path, options.unix_permissions(file.mode()))?;
        zip.write_all(&file.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

pub fn tar_gz(files: &[PackedFile]) -> Result<Vec<u8>> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    for file in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(file.bytes.len() as u64);
        header.set_mode(file.mode());
        header.set_mtime(DATE);
        header.set_uid(0);
        header.set_gid(0);
        tar.append_data(&mut header, &file.path, &*file.bytes)?;
    }
    Ok(tar.into_inner()?.finish()?)
}

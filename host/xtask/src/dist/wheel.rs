//! A wheel, as the "binary distribution format" of Python's packaging specifications has it.

use std::fmt::Write;

use anyhow::{Context, Result};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::archive::{PackedFile, zip};

pub struct Package<'a> {
    pub name: &'a str,
    pub version: &'a str,
    summary: &'a str,
    licence: &'a str,
}

impl Package<'_> {
    /// From what `cargo metadata` printed.
    pub fn root_of(metadata: &Value) -> Result<Package<'_>> {
        let mut packages = metadata["packages"].as_array().into_iter().flatten();
        let root = packages.find(|package| package["id"] == metadata["resolve"]["root"]);
        let field = |name: &str| {
            root.and_then(|it| it[name].as_str())
                .with_context(|| format!("Cargo.toml has no {name}"))
        };
        Ok(Package {
            name: field("name")?,
            version: field("version")?,
            summary: field("description")?,
            licence: field("license")?,
        })
    }

    /// The file's name and bytes. `platforms` are separated by dots.
    pub fn wheel(
        &self,
        platforms: &str,
        program: &PackedFile,
        mut files: Vec<PackedFile>,
        licences: &[PackedFile],
    ) -> Result<(String, Vec<u8>)> {
        let stem = format!("{}-{}", self.name.replace('-', "_"), self.version);
        let info = format!("{stem}.dist-info");
        // pip puts it beside `python`, so it starts with no Python in between.
        files.push(program.under(&format!("{stem}.data/scripts")));
        files.extend(licences.iter().map(|file| file.under(&format!("{info}/licenses"))));
        files.push(PackedFile::new("METADATA", self.metadata(licences)?).under(&info));

        let mut about = "Wheel-Version: 1.0\nGenerator: xtask\nRoot-Is-Purelib: false\n".to_owned();
        platforms.split('.').try_for_each(|it| writeln!(about, "Tag: py3-none-{it}"))?;
        files.push(PackedFile::new("WHEEL", about).under(&info));

        let mut record = String::new();
        for PackedFile { path, bytes, .. } in &files {
            let hash = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(bytes));
            writeln!(record, "{path},sha256={hash},{}", bytes.len())?;
        }
        writeln!(record, "{info}/RECORD,,")?;
        files.push(PackedFile::new("RECORD", record).under(&info));
        Ok((format!("{stem}-py3-none-{platforms}.whl"), zip(&files)?))
    }

    /// It requires no version of Python, since the command runs none.
    fn metadata(&self, licences: &[PackedFile]) -> Result<String> {
        let Package { name, version, summary, licence } = self;
        let mut text = format!(
            "Metadata-Version: 2.4\nName: {name}\nVersion: {version}\nSummary: {summary}\n\
             License-Expression: {licence}\n"
        );
        licences.iter().try_for_each(|file| writeln!(text, "License-File: {}", file.path))?;
        Ok(text)
    }
}

//! The tokens that `login` has stored, in a file that only their user can read.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result, anyhow, ensure};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use sutda_system::files::{self, Readers};

/// It has neither `Debug` nor `Display`, so that no message can hold it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Token(String);

#[derive(Serialize, Deserialize)]
pub struct Login {
    pub account: String,
    pub token: Token,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Logins {
    /// The arena that is meant when none is named.
    pub latest: Option<String>,
    /// By address.
    pub arenas: BTreeMap<String, Login>,
}

impl Token {
    pub fn new(text: &str) -> Result<Token> {
        let text = text.trim();
        ensure!(
            text.bytes().all(|byte| byte.is_ascii_alphanumeric()),
            "a token has only letters and digits"
        );
        Ok(Token(text.to_owned()))
    }

    pub fn header(&self) -> String {
        format!("Bearer {}", self.0)
    }
}

impl Logins {
    pub fn path() -> Result<PathBuf> {
        let folders = etcetera::choose_base_strategy().context("cannot find your home folder")?;
        Ok(folders.config_dir().join("sutda-host").join("logins.json"))
    }

    pub fn read() -> Result<Logins> {
        let path = Logins::path()?;
        match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Logins::default()),
            // The parser's own message could quote a token.
            read => serde_json::from_slice(
                &read.with_context(|| format!("cannot read {}", path.display()))?,
            )
            .map_err(|_| anyhow!("{} is damaged; delete it, and log in again", path.display())),
        }
    }

    pub fn write(&self) -> Result<()> {
        let path = Logins::path()?;
        let folder = path.parent().expect("it is in a folder");
        let write = || -> io::Result<()> {
            files::create_private_folder(folder)?;
            files::replace(&path, &serde_json::to_vec_pretty(self)?, Readers::Owner)
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }
}

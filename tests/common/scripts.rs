//! Scripts and projects, played with no other tool in reach.

use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::Value;
use zip::write::SimpleFileOptions;

use super::{Ran, Workdir, log_of, repo, skip};

pub const PYTHON_CALLER: &str = "def on_turn_start(data):\n    return data.call()\n";

/// Paths and their text.
pub type Files<'a> = [(&'a str, &'a str)];

pub fn zipped(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

impl Workdir {
    /// With these files in the folder `mine`.
    pub fn with_project(files: &Files) -> Workdir {
        let dir = Workdir::new();
        for (path, text) in files {
            dir.write(&format!("mine/{path}"), text);
        }
        dir
    }

    /// Plays two rounds, with nothing on PATH.
    pub fn try_out(&self, bot: &str) -> Ran {
        let mut play =
            self.command(["play", bot, "level1", "--seed=1", "--set=rounds=2", "--json"]);
        Ran::of(play.env("PATH", ""))
    }

    /// Runs a shell's line with the repository's npm tools on PATH. False if they are missing.
    pub fn run_npm_tool(&self, line: &str) -> bool {
        let tools = repo("node_modules/.bin");
        if !Path::new(&tools).exists() {
            skip("what tsc and esbuild write: npm ci");
            return false;
        }
        Ran::of(self.program("sh").args(["-c", &format!("PATH=\"$0:$PATH\"; {line}"), &tools]))
            .ok();
        true
    }
}

impl Ran {
    /// The log of a first seat that played to the end.
    #[track_caller]
    pub fn log(&self) -> Vec<String> {
        assert_eq!(self.fault(), Value::Null);
        log_of(&self.json(), 0)
    }

    #[track_caller]
    pub fn fault(&self) -> Value {
        self.json()["players"][0]["fault"].clone()
    }

    #[track_caller]
    pub fn forfeits(&self, saying: &[&str]) {
        super::assert_has(self.fault()["message"].as_str().unwrap_or("no fault"), saying);
    }
}

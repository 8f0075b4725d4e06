//! What a file's name, size and first bytes say about it.

use std::path::Path;

use sutda_project::{MAX_SCRIPT_BYTES, Project};
use sutda_rules::{GameInfo, quantity};

use crate::refusal::Reason;

/// The largest `.wasm` or `.zip` file that is admitted.
pub const MAX_WASM_BYTES: usize = 64 << 20;

const WASM_MAGIC: &[u8] = b"\0asm";
const BUILD_IT: &str = "Make a component with `sutda-host build SOURCE -o BOT.wasm`.";
const UPLOAD_IT_BUILT: &str = "Compile other languages on your own computer, and upload the .wasm.";

/// The kinds of file that play as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A component, or a core module that carries its WIT.
    Wasm,
    /// A script or an ES module.
    JavaScript,
    /// Played with its types stripped.
    TypeScript,
    /// A module.
    Python,
    /// A project of any of the others.
    Zip,
}

impl FileKind {
    /// The kind that this name's extension stands for, in any letter case.
    pub fn of(file_name: impl AsRef<Path>) -> Option<FileKind> {
        match file_name.as_ref().extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "wasm" => Some(FileKind::Wasm),
            "js" | "mjs" | "cjs" => Some(FileKind::JavaScript),
            "ts" | "mts" | "cts" => Some(FileKind::TypeScript),
            "py" => Some(FileKind::Python),
            "zip" => Some(FileKind::Zip),
            _ => None,
        }
    }

    /// Whether it is one file of text.
    pub fn is_script(self) -> bool {
        !matches!(self, FileKind::Wasm | FileKind::Zip)
    }
}

/// What a file turned out to hold.
pub(crate) struct Contents {
    /// Never a zip. It is TypeScript if any file of a project is.
    pub kind: FileKind,
    pub project: Option<Project>,
}

pub(crate) fn open(file_name: &str, bytes: &[u8], game: &GameInfo) -> Result<Contents, Reason> {
    let kind = kind_of(file_name, bytes)?;
    if kind != FileKind::Zip {
        return Ok(Contents { kind, project: None });
    }
    let project = Project::from_zip(bytes, game)?;
    let checked = |path: &String| {
        kind_of(path, &project.files[path]).map_err(|it| it.in_file(path).within_project())
    };
    let mut kind = checked(&project.main)?;
    for (path, bytes) in &project.files {
        let Some(other) = FileKind::of(path).filter(|it| it.is_script()) else { continue };
        if bytes.len() > MAX_SCRIPT_BYTES {
            checked(path)?;
        }
        if (kind, other) == (FileKind::JavaScript, FileKind::TypeScript) {
            kind = other;
        }
    }
    if kind == FileKind::Zip {
        return Err(Reason::new("it holds another zip", "Give the inner one."));
    }
    Ok(Contents { kind, project: Some(project) })
}

fn kind_of(file_name: &str, bytes: &[u8]) -> Result<FileKind, Reason> {
    if bytes.is_empty() {
        let cure = "Save or build it again; `sutda-host new` writes a working bot.";
        let web_cure = "Write a bot, or go back to the starter.";
        return Err(Reason::new("the file is empty", cure).on_the_web(web_cure));
    }
    let kind = match FileKind::of(file_name) {
        _ if bytes.starts_with(WASM_MAGIC) => FileKind::Wasm,
        _ if sutda_project::is_packed(bytes) => FileKind::Zip,
        Some(kind) if kind != FileKind::Wasm => kind,
        named => return Err(not_wasm(named.is_some(), bytes)),
    };
    let (most, what, cure) = match kind {
        FileKind::Wasm => (MAX_WASM_BYTES, "wasm", "Build it in release mode and strip it."),
        FileKind::Zip => (MAX_WASM_BYTES, "a zip", "Leave out what the bot does not need."),
        _ => (MAX_SCRIPT_BYTES, "script", "Minify it, or compute its tables at start-up."),
    };
    if bytes.len() > most {
        let cause =
            format!("it is larger than {}, the limit for {what}", quantity::size(most as u64));
        return Err(Reason::new(cause, cure));
    }
    Ok(kind)
}

fn not_wasm(is_named_wasm: bool, bytes: &[u8]) -> Reason {
    let start = &bytes[..bytes.len().min(512)];
    if start.starts_with(b"\x7fELF") {
        let cause =
            "it is native code (a precompiled artifact or a program), which is never loaded";
        Reason::new(cause, "Give the .wasm file that it was compiled from.")
    } else if start.starts_with(b"PK\x03\x04") || start.starts_with(b"\x1f\x8b") {
        Reason::new(
            "it is an archive",
            "Unpack it and give the bot's own file, or give it as a .zip.",
        )
    } else if !is_named_wasm {
        Reason::new(
            "a bot is a .wasm, .js, .ts, .py or .zip file, and this is none of them",
            BUILD_IT,
        )
        .on_the_web(UPLOAD_IT_BUILT)
    } else if WASM_MAGIC.starts_with(start) {
        truncated()
    } else if start.starts_with(b"version https://git-lfs") {
        Reason::new("it is a Git LFS pointer, not WebAssembly", "Run `git lfs pull`.")
    } else if !start.contains(&0) {
        let rename = "If it is a script, name it .js, .ts or .py.";
        Reason::new("it is text, not WebAssembly", format!("{rename} Otherwise: {BUILD_IT}"))
            .on_the_web(format!("{rename} {UPLOAD_IT_BUILT}"))
    } else {
        Reason::new("it does not start as WebAssembly does", BUILD_IT).on_the_web(UPLOAD_IT_BUILT)
    }
}

pub(crate) fn truncated() -> Reason {
    Reason::new("the file is truncated", "Copy or build it again.")
}

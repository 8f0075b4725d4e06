//! From a script's bytes, as any editor may have saved them, to its text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::Problem;

/// Most legacy files that reach a Korean game are Korean, and a few words are little to guess from.
const LIKELY_ORIGIN: &[u8] = b"kr";
/// How formats that are no text begin: zip, gzip, bzip2, xz, Zstandard, 7z and RAR.
const ARCHIVES: [&[u8]; 7] = [
    b"PK\x03\x04",
    b"\x1f\x8b",
    b"BZh91AY",
    b"\xfd7zXZ",
    b"\x28\xb5\x2f\xfd",
    b"7z\xbc\xaf",
    b"Rar!\x1a",
];
const DOCUMENTS: [&[u8]; 3] = [b"{\\rtf", b"%PDF-", b"\xd0\xcf\x11\xe0"];

/// The text with `\n` line ends, and a note if its encoding had to be guessed.
///
/// # Errors
/// If the bytes are no plain text.
pub fn decode(bytes: &[u8]) -> Result<(String, Option<String>), Problem> {
    if ARCHIVES.iter().chain(&DOCUMENTS).any(|start| bytes.starts_with(start)) {
        let cure = "Save it as plain text, or unpack it.";
        return Err(Problem::new("it is a formatted document or an archive, not a script", cure));
    }
    let certain = match bytes {
        _ if let Some((encoding, _)) = Encoding::for_bom(bytes) => Some(encoding),
        [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
        _ => str::from_utf8(bytes).is_ok().then_some(UTF_8),
    };
    let encoding = certain.unwrap_or_else(|| guess_encoding(bytes));
    let (text, _) = encoding.decode_with_bom_removal(bytes);
    let text = text.trim_end_matches(['\0', '\x1a']).replace("\r\n", "\n").replace('\r', "\n");

    if is_binary(&text, certain.is_none()) {
        return Err(Problem::new("it is not text", "Save the script as UTF-8."));
    }
    let note = format!("it is not UTF-8, so it was read as {}", encoding.name());
    Ok((text, certain.is_none().then_some(note)))
}

pub(crate) fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(bytes, true);
    detector.guess(Some(LIKELY_ORIGIN), false)
}

/// A string in a script may hold any character, but hardly on the first line of a legacy file.
fn is_binary(text: &str, was_guessed: bool) -> bool {
    let mut start = text.chars().take(64).take_while(|c| !matches!(c, '"' | '\'' | '`'));
    text.starts_with("\x7fELF")
        || text.starts_with("\0\0")
        || was_guessed && start.any(|c| matches!(c, '\0'..='\x08'))
}

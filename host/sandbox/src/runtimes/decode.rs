//! From a script's bytes, as any editor may have saved them, to its text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::refusal::Reason;

/// Most legacy files that reach a Korean game are Korean, and a few words are little to guess from.
const LIKELY_ORIGIN: &[u8] = b"kr";

/// The text with `\n` line ends, and a note if its encoding had to be guessed.
pub(super) fn decode(bytes: &[u8]) -> Result<(String, Option<String>), Reason> {
    let certain = match bytes {
        _ if let Some((encoding, _)) = Encoding::for_bom(bytes) => Some(encoding),
        [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
        _ => str::from_utf8(bytes).is_ok().then_some(UTF_8),
    };
    let encoding = certain.unwrap_or_else(|| {
        let mut detector = chardetng::EncodingDetector::new();
        detector.feed(bytes, true);
        detector.guess(Some(LIKELY_ORIGIN), false)
    });
    let (text, _) = encoding.decode_with_bom_removal(bytes);
    let text = text.trim_end_matches(['\0', '\x1a']).replace("\r\n", "\n").replace('\r', "\n");

    if text.starts_with("{\\rtf") || text.starts_with("PK\x03\x04") {
        let cure = "Save it as plain text, or unpack it.";
        return Err(Reason::new("it is a formatted document or an archive, not a script", cure));
    }
    if text.starts_with("\x7fELF") || text.starts_with("\0\0") {
        return Err(Reason::new("it is not text", "Save the script as UTF-8."));
    }
    let note = format!("it is not UTF-8, so it was read as {}", encoding.name());
    Ok((text, certain.is_none().then_some(note)))
}

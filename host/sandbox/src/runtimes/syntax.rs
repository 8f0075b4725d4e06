//! What to tell the author of a script that does not parse.

use sutda_rules::text;

use crate::refusal::Reason;

const MAX_QUOTE_BYTES: usize = 100;

pub(super) fn syntax_error(source: &str, message: &str, line: Option<u32>) -> Reason {
    let quoted = line.and_then(|line| source.lines().nth((line as usize).checked_sub(1)?));
    let cure = match quoted.map(str::trim) {
        Some(code) if code.contains(['“', '”', '‘', '’']) => {
            "That line has curly quotes; type straight ones in a plain-text editor.".to_owned()
        }
        Some(code) if !code.is_empty() => {
            format!(
                "Mend this line or the one before it: {}",
                text::shortened(code, MAX_QUOTE_BYTES)
            )
        }
        _ => "Look for a bracket, string or comment that is never closed.".to_owned(),
    };
    Reason::new(message, cure).at(line)
}

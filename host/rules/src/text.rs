//! Keeps other people's text from acting on a terminal or a spreadsheet.

use std::borrow::Cow;
use std::fmt::Write;

use serde::Serialize;

/// Control characters, line separators, and the marks that reorder the text around them.
fn is_active(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn replace_active(
    text: &str,
    keep: impl Fn(char) -> bool,
    write: impl Fn(&mut String, char),
) -> Cow<'_, str> {
    let must_go = |c| is_active(c) && !keep(c);
    if !text.contains(must_go) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len() + 16);
    for c in text.chars() {
        if must_go(c) { write(&mut safe, c) } else { safe.push(c) }
    }
    Cow::Owned(safe)
}

/// `text` on one line, with everything that a terminal would act on written as an escape.
///
/// ```
/// assert_eq!(sutda_rules::text::one_line("섯다\x1b[2J\n"), r"섯다\u{1b}[2J\n");
/// ```
pub fn one_line(text: &str) -> Cow<'_, str> {
    replace_active(text, |_| false, |safe, c| safe.extend(c.escape_default()))
}

/// Like [`one_line`], but tabs and line feeds stay, and `indent` follows each line feed so that a
/// later line cannot pass for the host's own output.
pub fn indented(text: &str, indent: &str) -> String {
    let safe =
        replace_active(text, |c| c == '\n' || c == '\t', |safe, c| safe.extend(c.escape_default()));
    safe.replace('\n', &format!("\n{indent}"))
}

/// A leading apostrophe stops a spreadsheet from taking a name for a formula, a number or a truth.
pub fn for_spreadsheet(name: &str) -> String {
    let name = one_line(name);
    let is_truth = ["true", "false"].iter().any(|word| name.eq_ignore_ascii_case(word));
    let is_number = name.chars().all(|c| c.is_ascii_digit() || "eE.,:/-% ".contains(c));
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_plain =
        !(is_truth || is_formula || is_number && name.contains(|c: char| c.is_ascii_digit()));
    if is_plain { name.into_owned() } else { format!("'{name}") }
}

/// The longest start of `text` that fits in `bytes` without splitting a character.
pub fn cut(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// `text`, or as much of it as fits in `bytes` followed by an ellipsis.
pub fn shortened(text: &str, bytes: usize) -> Cow<'_, str> {
    if text.len() <= bytes {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(format!("{}…", cut(text, bytes)))
    }
}

/// Compact JSON that is safe to print: `serde_json` alone leaves C1 controls and direction marks raw.
pub fn json(value: &impl Serialize) -> serde_json::Result<String> {
    let json = serde_json::to_string(value)?;
    let escape = |safe: &mut String, c| {
        write!(safe, "\\u{:04x}", c as u32).expect("a String takes any text")
    };
    Ok(replace_active(&json, |_| false, escape).into_owned())
}

/// The one of `candidates` that `typed` most likely means, if any is close.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let distances = candidates
        .into_iter()
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name));
    distances
        .filter(|&(distance, name)| distance <= name.len().div_ceil(4))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOSTILE: &str = "a\x1b]0;x\x07\u{9b}2J\u{202e}\r\x7f\n한";

    #[test]
    fn nothing_active_gets_through() {
        assert!(!one_line(HOSTILE).contains(is_active));
        assert_eq!(indented(HOSTILE, "| "), "a\\u{1b}]0;x\\u{7}\\u{9b}2J\\u{202e}\\r\\u{7f}\n| 한");
    }

    #[test]
    fn json_is_inert_and_means_the_same() {
        let json = json(&HOSTILE).unwrap();
        assert!(!json.contains(is_active));
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), HOSTILE);
    }

    #[test]
    fn a_cut_never_splits_a_character() {
        assert_eq!([cut("섯다", 2), cut("섯다", 5), cut("섯다", 99)], ["", "섯", "섯다"]);
        assert_eq!(shortened("섯다", 4), "섯…");
    }

    #[test]
    fn only_a_near_miss_is_suggested() {
        assert_eq!(closest("Round", ["money", "rounds"]), Some("rounds"));
        assert_eq!(closest("colour", ["money", "rounds"]), None);
    }
}

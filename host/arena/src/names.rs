//! The names that users choose, and when two of them are the same.

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, CodePointSetData};
use sutda_rules::text;

use crate::error::{Error, Result};

const MAX_NAME_LENGTH: usize = 64;
const MAX_CONTEST_NAME_LENGTH: usize = 40;
/// It draws nothing, yet Unicode counts it neither as a space nor as ignorable.
const BRAILLE_BLANK: char = '\u{2800}';

/// The name without spaces around it. Markup is allowed, because a name is only ever shown as text.
pub fn checked<'a>(what: &str, name: &'a str) -> Result<&'a str> {
    let name = name.trim();
    let is_invisible = |c| matches!(c, '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}');
    // Some keyboards send a Korean syllable as three characters.
    if !(1..=MAX_NAME_LENGTH).contains(&composed(name).chars().count()) {
        Err(Error::Invalid(format!("{what} must have 1 to {MAX_NAME_LENGTH} characters")))
    } else if text::one_line(name) != name || name.contains(is_invisible) {
        Err(Error::Invalid(format!("{what} must not have control or invisible characters")))
    } else {
        Ok(name)
    }
}

/// The name as a new account or bot gets it. Those that exist need only pass [`checked`].
pub fn for_new(what: &str, name: &str) -> Result<String> {
    let name = checked(what, name)?;
    let category = CodePointMapData::<GeneralCategory>::new();
    let is_blank = |c| c == ' ' || GeneralCategoryGroup::Mark.contains(category.get(c));
    if key(name).chars().all(is_blank) {
        return Err(Error::Invalid(format!("{what} must have a character that can be seen")));
    }
    Ok(composed(name))
}

/// The name as a new contest gets it. It stands in addresses and commands, so it is one plain word.
pub fn for_new_contest(name: &str) -> Result<String> {
    let name = key(name);
    let is_plain = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    let is_sound = name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain);
    if !is_sound || name.chars().count() > MAX_CONTEST_NAME_LENGTH {
        return Err(Error::Invalid(format!(
            "a contest's name must be one word of up to {MAX_CONTEST_NAME_LENGTH} letters, digits and \
             hyphens, such as spring-2027. Its title in the file can be anything"
        )));
    }
    Ok(name)
}

/// Equal for names that differ only in case, width, composition, spacing or characters that are not drawn.
pub fn key(name: &str) -> String {
    let ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    let drawn = name.replace(|c| ignorable.contains(c), "").replace(BRAILLE_BLANK, " ");
    let nfkc = ComposingNormalizerBorrowed::new_nfkc();
    let lower = nfkc.normalize(&drawn).to_lowercase();
    nfkc.normalize(&lower).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn composed(name: &str) -> String {
    ComposingNormalizerBorrowed::new_nfc().normalize(name).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_look_alike_share_a_key() {
        let alike = [
            ["Tiger", "tiger"],
            ["한", "\u{1112}\u{1161}\u{11ab}"],
            ["José", "Jose\u{301}"],
            ["bob", "ｂｏｂ"],
            ["bob", "bo\u{ad}b\u{3164}"],
            ["a b", "a\u{a0} b\u{2800}"],
        ];
        for [one, other] in alike {
            assert_eq!(key(one), key(other));
        }
        for [one, other] in [["José", "Jose"], ["a b", "ab"], ["bot1", "botl"]] {
            assert_ne!(key(one), key(other));
        }
    }

    #[test]
    fn a_new_name_can_be_seen_and_is_composed() {
        for blank in
            ["\u{3164}", "\u{2800}\u{2800}", "\u{115f}\u{1160}", "\u{fe0f}", "\u{301}", "\u{ad}"]
        {
            assert!(for_new("a name", blank).is_err(), "{blank:?}");
        }
        assert_eq!(for_new("a name", " ❤\u{fe0f} ").unwrap(), "❤\u{fe0f}");
        assert_eq!(
            for_new("a name", &"\u{1112}\u{1161}\u{11ab}".repeat(64)).unwrap(),
            "한".repeat(64)
        );
    }
}

//! The `[settings]` of a `game.toml`.

use sutda_rules::{Allowed, Setting};
use toml::de::DeValue;

use crate::description::{Item, Mistake, line, mistake, number};

const MAX_SETTINGS: usize = 64;
const MAX_WORD_LENGTH: usize = 40;
const LARGEST_NUMBER: u32 = 1_000_000_000;
const EXAMPLE: &str = r#"A setting looks like cards = { default = 7, min = 3, max = 13, about = "Cards in a hand" }."#;

pub(crate) fn read(table: &Item) -> Result<Vec<Setting>, Mistake> {
    let entries = table.get_ref().as_table().filter(|entries| entries.len() <= MAX_SETTINGS);
    let cause = format!("settings must be a table of up to {MAX_SETTINGS}");
    let mut entries = Vec::from_iter(entries.ok_or_else(|| mistake(table, cause, EXAMPLE))?);
    entries.sort_by_key(|(key, _)| key.span().start);
    let mut settings: Vec<Setting> = Vec::new();
    for (key, value) in entries {
        let name = key.get_ref().as_ref();
        if !is_word(name) || settings.iter().any(|other| other.is_called(name)) {
            let cure = "Use letters, digits, `-` and `_`, and no name twice.";
            return Err(mistake(key, format!("a setting cannot be called {name:?}"), cure));
        }
        settings.push(setting(name, value)?);
    }
    Ok(settings)
}

/// It must pass through `--set NAME=VALUE`, and through a list of those with commas.
fn is_word(text: &str) -> bool {
    (1..=MAX_WORD_LENGTH).contains(&text.chars().count())
        && text.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
}

/// A value alone is its default.
fn setting(name: &str, value: &Item) -> Result<Setting, Mistake> {
    let fields = value.get_ref().as_table();
    let field = |key: &str| fields.and_then(|fields| fields.get(key));
    let default = if fields.is_some() { field("default") } else { Some(value) };
    let default =
        default.ok_or_else(|| mistake(value, format!("{name} has no default"), EXAMPLE))?;
    let (allowed, own_keys): (_, &[&str]) = match default.get_ref() {
        DeValue::Boolean(is_on) => (Allowed::switch(*is_on), &[]),
        DeValue::String(_) => (choice(name, default, field("choices"))?, &["choices"]),
        _ => (range(name, default, field("min"), field("max"))?, &["min", "max"]),
    };
    let keys = [&["default", "about"], own_keys].concat();
    let mut given = fields.into_iter().flat_map(|fields| fields.keys());
    if let Some(key) = given.find(|key| !keys.contains(&key.get_ref().as_ref())) {
        let cause = format!("{name} cannot have the key {:?}", key.get_ref());
        return Err(mistake(key, cause, &format!("It may have {}.", keys.join(", "))));
    }
    let about = field("about").map(|about| line("about", about)).transpose()?;
    Ok(Setting { name: name.to_owned(), about: about.unwrap_or_default(), allowed })
}

fn range(
    name: &str,
    default: &Item,
    min: Option<&Item>,
    max: Option<&Item>,
) -> Result<Allowed, Mistake> {
    let whole = |value: &Item| {
        number(value).filter(|&it| it <= LARGEST_NUMBER).ok_or_else(|| {
            let cause = format!("{name} must have whole numbers from 0 to a billion");
            mistake(value, cause, "For a fraction, count in hundredths.")
        })
    };
    let (least, most) = (min.map_or(Ok(0), whole)?, max.map_or(Ok(LARGEST_NUMBER), whole)?);
    match whole(default)? {
        default if (least..=most).contains(&default) => {
            Ok(Allowed::Number { least, most, default })
        }
        _ => Err(mistake(
            default,
            format!("the default of {name} is not from {least} to {most}"),
            EXAMPLE,
        )),
    }
}

fn choice(name: &str, default: &Item, choices: Option<&Item>) -> Result<Allowed, Mistake> {
    let cure = r#"Write it like deck = { default = "short", choices = ["short", "full"] }."#;
    let wrong = |at| {
        mistake(
            at,
            format!("{name} needs choices of one word each, with its default among them"),
            cure,
        )
    };
    let word =
        |item| Item::get_ref(item).as_str().filter(|it| is_word(it)).ok_or_else(|| wrong(item));
    let list = choices.and_then(|list| list.get_ref().as_array()).ok_or_else(|| wrong(default))?;
    let mut names = list.iter().map(word).collect::<Result<Vec<_>, _>>()?;
    let first = word(default)?;
    let place = names.iter().position(|it| *it == first).ok_or_else(|| wrong(default))?;
    names[..=place].rotate_right(1);
    let names = names.into_iter().map(str::to_owned).collect();
    Ok(Allowed::Choice { names, contest_default: first.to_owned() })
}

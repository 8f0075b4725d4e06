//! A `game.toml`.

use std::ops::RangeInclusive;

use sutda_project::{GAME_FILE, Problem};
use sutda_rules::plugin::{Description, MAX_SEATS};
use sutda_rules::{Catalogue, text};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::settings;

const MAX_FILE_BYTES: usize = 64 << 10;
const MAX_NAME_LENGTH: usize = 40;
const MAX_TEXT_LENGTH: usize = 200;
const KEYS: &str = "name, title, about, seats, sparring-partners and [settings]";

pub(crate) type Item<'a> = Spanned<DeValue<'a>>;

/// What is wrong at some byte of the file.
pub(crate) struct Mistake(usize, Problem);

pub(crate) fn mistake<T>(at: &Spanned<T>, cause: impl Into<String>, cure: &str) -> Mistake {
    Mistake(at.span().start, Problem::new(cause, cure))
}

/// Whether a game can be called this. It becomes part of addresses and of file names.
pub(crate) fn is_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.len() <= MAX_NAME_LENGTH
        && name.chars().all(is_allowed)
        && Catalogue::with_interface(name).is_none()
}

pub(crate) fn parse(file: &str, built_ins: &[String]) -> Result<Description, Problem> {
    crate::check_size(GAME_FILE, file.len(), MAX_FILE_BYTES)?;
    read(file, built_ins).map_err(|Mistake(at, Problem { cause, cure })| {
        let line = 1 + file.bytes().take(at).filter(|&byte| byte == b'\n').count();
        Problem::new(format!("{GAME_FILE}:{line}: {cause}"), cure)
    })
}

fn read(file: &str, built_ins: &[String]) -> Result<Description, Mistake> {
    let top = DeTable::parse(file).map_err(|error| {
        let cause = format!("this is not TOML: {}", error.message().trim_end());
        let cure = r#"A line looks like name = "bids", with straight quotes around any text."#;
        Mistake(error.span().map_or(0, |span| span.start), Problem::new(cause, cure))
    })?;
    let (mut name, mut title, mut about, mut seats) = (None, None, None, None);
    let (mut settings, mut sparring_partners) = (Vec::new(), built_ins.to_vec());
    for (key, value) in top.get_ref() {
        match &*key.get_ref().replace('_', "-") {
            "name" => name = Some(read_name(value)?),
            "title" => title = Some(line("title", value)?),
            "about" => about = Some(line("about", value)?),
            "seats" => seats = Some(read_seats(value)?),
            "sparring-partners" => sparring_partners = read_partners(value, built_ins)?,
            "settings" => settings = settings::read(value)?,
            other => {
                let cure = format!("The keys are {KEYS}.");
                return Err(mistake(key, format!("there is no key {other:?}"), &cure));
            }
        }
    }
    let missing = |key: &str, example: &str| {
        mistake(&top, format!("it has no {key}"), &format!("Add {key} = {example} at the top."))
    };
    let name = name.ok_or_else(|| missing("name", r#""bids""#))?;
    Ok(Description {
        title: title.filter(|title| !title.is_empty()).unwrap_or_else(|| name.clone()),
        name,
        about: about.unwrap_or_default(),
        seats: seats.ok_or_else(|| missing("seats", "[2, 4]"))?,
        settings,
        sparring_partners,
    })
}

/// Text that is safe to print.
pub(crate) fn line(key: &str, value: &Item) -> Result<String, Mistake> {
    let is_line = |it: &&str| it.chars().count() <= MAX_TEXT_LENGTH && text::one_line(it) == **it;
    value.get_ref().as_str().map(str::trim).filter(is_line).map(str::to_owned).ok_or_else(|| {
        let cause =
            format!("{key} must be one line of text, of up to {MAX_TEXT_LENGTH} characters");
        mistake(value, cause, "Put it in straight quotes.")
    })
}

pub(crate) fn number(value: &Item) -> Option<u32> {
    let number = value.get_ref().as_integer()?;
    u32::from_str_radix(number.as_str(), number.radix()).ok()
}

fn read_name(value: &Item) -> Result<String, Mistake> {
    let name = line("name", value)?;
    let cure = match Catalogue::with_interface(&name) {
        _ if is_name(&name) => return Ok(name),
        Some(_) => format!("That name is taken; try \"my-{name}\"."),
        None => format!(
            "Use up to {MAX_NAME_LENGTH} of a to z, digits, `-` and `_`, starting with a letter. The title can be any text."
        ),
    };
    Err(mistake(value, format!("the name cannot be {name:?}"), &cure))
}

fn read_seats(value: &Item) -> Result<RangeInclusive<usize>, Mistake> {
    let ends = match value.get_ref().as_array().map(|ends| &ends[..]) {
        Some([least, most]) => number(least).zip(number(most)),
        Some([only]) => number(only).zip(number(only)),
        _ => number(value).zip(number(value)),
    };
    let range = ends.map(|(least, most)| least as usize..=most as usize);
    range.filter(|it| !it.is_empty() && *it.start() >= 1 && *it.end() <= MAX_SEATS).ok_or_else(
        || {
            let cause =
                format!("seats must be the fewest and the most players, from 1 to {MAX_SEATS}");
            mistake(value, cause, "Write it like seats = [2, 4].")
        },
    )
}

fn read_partners(value: &Item, built_ins: &[String]) -> Result<Vec<String>, Mistake> {
    let cure = format!("List some of the game's bots, easiest first. It has {built_ins:?}.");
    let wrong = |at| mistake(at, "sparring-partners must be a list of built-ins", &cure);
    let names = value.get_ref().as_array().filter(|names| !names.is_empty());
    let partner = |name| {
        let typed = Item::get_ref(name).as_str();
        built_ins.iter().find(|it| typed == Some(it)).cloned().ok_or_else(|| wrong(name))
    };
    names.ok_or_else(|| wrong(value))?.iter().map(partner).collect()
}

//! Numbers as people type and read them.

/// Text that is not a whole number in any accepted spelling.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {expected}")]
pub struct QuantityError {
    text: String,
    expected: &'static str,
}

/// Reads a count such as `150`, `1_000`, `1,000`, `2.5k`, `100M`, `2B`, `2G` or `1e8`.
///
/// ```
/// # use sutda_rules::quantity::parse_count;
/// assert_eq!(parse_count("2.5k"), Ok(2500));
/// assert!(parse_count("1.5").is_err());
/// ```
pub fn parse_count(text: &str) -> Result<u64, QuantityError> {
    parse(text, "a whole number such as 150, 1_000 or 100M", |unit| match unit {
        "" => Some(1),
        "k" => Some(1_000),
        "m" => Some(1_000_000),
        "b" | "g" => Some(1_000_000_000),
        _ => 10u64.checked_pow(unit.strip_prefix('e')?.parse().ok()?),
    })
}

/// Reads a size in bytes. `MiB` and a bare `M` are binary, `MB` is decimal; likewise for K and G.
pub fn parse_size(text: &str) -> Result<u64, QuantityError> {
    parse(text, "a size such as 64MiB, 512KiB or 1GB", |unit| match unit {
        "" | "b" => Some(1),
        "k" | "ki" | "kib" => Some(1 << 10),
        "m" | "mi" | "mib" => Some(1 << 20),
        "g" | "gi" | "gib" => Some(1 << 30),
        "kb" => Some(1_000),
        "mb" => Some(1_000_000),
        "gb" => Some(1_000_000_000),
        _ => None,
    })
}

fn parse(
    text: &str,
    expected: &'static str,
    scale: fn(&str) -> Option<u64>,
) -> Result<u64, QuantityError> {
    let value = || {
        let lower = text.trim().to_ascii_lowercase();
        let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
        let number = number.trim_end().replace('_', "");
        let (whole, fraction) = number.split_once('.').unwrap_or((&number, ""));
        // A comma only separates thousands: "1,5k" is more likely 1.5k than 15k.
        if whole.starts_with(',') || whole.split(',').skip(1).any(|group| group.len() != 3) {
            return None;
        }
        let digits: u128 = format!("{}{fraction}", whole.replace(',', "")).parse().ok()?;
        let scaled = digits.checked_mul(scale(unit)?.into())?;
        let divisor = 10u128.checked_pow(fraction.len().try_into().ok()?)?;
        // "1.000" is one to some and a thousand to others.
        let ambiguous = unit.is_empty() && fraction.len() == 3;
        (scaled.is_multiple_of(divisor) && !ambiguous)
            .then(|| u64::try_from(scaled / divisor).ok())?
    };
    value().ok_or_else(|| QuantityError { text: text.to_owned(), expected })
}

/// Writes a count with commas between the thousands.
pub fn count(value: u64) -> String {
    let digits = value.to_string();
    let mut grouped = String::with_capacity(digits.len() * 4 / 3);
    for (position, digit) in digits.char_indices() {
        if position > 0 && (digits.len() - position).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// Writes a count with its noun: `1 game`, `1,500 games`.
pub fn counted(value: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(value), if value == 1 { "" } else { "s" })
}

/// Writes a size in the largest binary unit that it fills: `64 MiB`, `1.2 MiB`, `12 bytes`.
pub fn size(bytes: u64) -> String {
    let units = [("GiB", 1u64 << 30), ("MiB", 1 << 20), ("KiB", 1 << 10)];
    match units.into_iter().find(|&(_, unit)| bytes >= unit) {
        Some((name, unit)) if bytes.is_multiple_of(unit) => format!("{} {name}", bytes / unit),
        Some((name, unit)) => format!("{:.1} {name}", bytes as f64 / unit as f64),
        None => counted(bytes, "byte"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_take_the_usual_spellings() {
        for text in ["100M", "100m", "100_000_000", "100,000,000", "1e8", "0.1B", "0.1G", " 100 M "]
        {
            assert_eq!(parse_count(text), Ok(100_000_000), "{text}");
        }
    }

    #[test]
    fn counts_refuse_what_is_unclear_or_not_whole() {
        for text in
            ["", "-1", "1.5", "1,5k", "1.000", ",100", "ten", "1e30", "99999999999G", "5MiB", "k"]
        {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_tell_binary_from_decimal() {
        assert_eq!(parse_size("64MiB"), Ok(64 << 20));
        assert_eq!(parse_size("64M"), Ok(64 << 20));
        assert_eq!(parse_size("64 mb"), Ok(64_000_000));
        assert_eq!(parse_size("1.5GiB"), Ok(3 << 29));
        assert!(parse_size("64 megs").is_err());
    }

    #[test]
    fn numbers_are_written_for_people() {
        assert_eq!([count(999), count(1000), count(12_345_678)], ["999", "1,000", "12,345,678"]);
        assert_eq!([size(1), size(64 << 20), size(1_300_000)], ["1 byte", "64 MiB", "1.2 MiB"]);
    }
}

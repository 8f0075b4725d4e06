//! Moments, as people type them.

use chrono::DateTime;

const YEAR_10000: i64 = 253_402_300_800;

/// The text is no time with a zone.
#[derive(Debug, thiserror::Error)]
#[error(
    "a time needs its date, its hour and its zone, as in 2027-03-01T18:00:00+09:00, or Z at the end for UTC"
)]
pub struct InvalidTime;

/// As Unix time. The seconds may be left out, and a space may stand for the `T`.
///
/// # Errors
/// If it has no zone too, since the server's is seldom the organiser's.
pub fn parse_time(text: &str) -> Result<i64, InvalidTime> {
    let text = text.trim().replacen(' ', "T", usize::from(!text.contains(['T', 't'])));
    let formats = ["%Y-%m-%dT%H:%M:%S%.f %#z", "%Y-%m-%dT%H:%M %#z"];
    let read = |format: &&str| DateTime::parse_from_str(&text.to_uppercase(), format).ok();
    // A year of two digits would be one of the first century.
    let mut times = formats.iter().filter_map(read).map(|time| time.timestamp());
    times.find(|&time| (1..YEAR_10000).contains(&time)).ok_or(InvalidTime)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_in_its_usual_spellings_but_never_without_a_zone() {
        for text in [
            "2027-03-01T18:00:00+09:00",
            "2027-03-01 18:00+09:00",
            " 2027-03-01 18:00 +0900",
            "2027-03-01t09:00:00.000z",
        ] {
            assert_eq!(parse_time(text).ok(), Some(1_803_891_600), "{text}");
        }
        for text in
            ["2027-03-01T18:00:00", "2027-03-01", "27-03-01 18:00Z", "2027-02-30 18:00Z", ""]
        {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }
}

//! A Combo turn: what the table rewarded, and each word with its points.

use sutda_rules::combo::{Combo, Round};
use sutda_rules::{Record, RecordError, text};

use super::record::RoundText;

pub(super) fn rounds(record: &Record, names: &[String]) -> Result<Vec<RoundText>, RecordError> {
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let mut totals = vec![0; names.len()];
    let tell = |Round { table, words, points }: Round| {
        let line = |seat: usize| {
            totals[seat] += u64::from(points[seat]);
            let (name, points, total) = (&names[seat], points[seat], totals[seat]);
            Some(format!("{name:width$}  {}  {points:>5}  (total {total})", words[seat]?))
        };
        let title = format!(
            "x2 {}  x3 {}  +500 {}",
            table.pairs.join(" "),
            table.triples.join(" "),
            table.secret
        );
        RoundText {
            title: text::one_line(&title).into_owned(),
            lines: (0..names.len()).filter_map(line).collect(),
        }
    };
    Ok(record.rounds_of::<Combo>()?.into_iter().map(tell).collect())
}

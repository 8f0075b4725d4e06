//! A round of a plug-in game: its moves, and the text that the referee showed.

use sutda_rules::plugin::{Round, Show, rounds_in};
use sutda_rules::{Record, RecordError, text};

use super::record::RoundText;
use crate::output::DIM;

const MAX_SHOWN_MOVE_BYTES: usize = 200;

pub(super) fn rounds(record: &Record, names: &[String]) -> Result<Vec<RoundText>, RecordError> {
    let house = record.house.iter().map(|name| format!("the house's {}", text::one_line(name)));
    let names: Vec<_> = names.iter().cloned().chain(house).collect();
    Ok(rounds_in(record)?.iter().map(|round| round_text(round, &names)).collect())
}

fn round_text(Round { opening, moves, log, show }: &Round, names: &[String]) -> RoundText {
    let mut lines = Vec::from_iter(shown(opening.as_ref()));
    for (seat, (name, json)) in names.iter().zip(moves).enumerate() {
        lines.extend(json.as_ref().map(|json| {
            let json = text::shortened(json.get(), MAX_SHOWN_MOVE_BYTES);
            format!("{DIM}{name}, in seat {seat}, plays{DIM:#} {}", text::one_line(&json))
        }));
    }
    let printed = log.iter().flat_map(|entry| entry.lines());
    lines.extend(printed.map(|line| format!("{DIM}referee |{DIM:#} {}", text::indented(line, ""))));
    lines.extend(shown(show.as_ref()));
    RoundText { title: String::new(), lines }
}

fn shown(show: Option<&Show>) -> impl Iterator<Item = String> {
    show.into_iter().flat_map(|show| show.text.lines()).map(|line| text::indented(line, ""))
}

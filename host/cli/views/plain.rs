//! A round of a game that has no view of its own: one line for each field.

use serde_json::Value;
use sutda_rules::{Record, RecordError, RoundJson, text};

use super::record::RoundText;

pub(super) fn rounds(record: &Record, _names: &[String]) -> Result<Vec<RoundText>, RecordError> {
    Ok(record
        .rounds
        .iter()
        .map(|round| RoundText { title: String::new(), lines: lines(round) })
        .collect())
}

fn lines(round: &RoundJson) -> Vec<String> {
    let lines = match round.parse() {
        Ok(Value::Object(fields)) => {
            fields.iter().map(|(name, value)| format!("{name}: {value}")).collect()
        }
        _ => vec![round.to_string()],
    };
    lines.iter().map(|line| text::one_line(line).into_owned()).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn any_round_is_shown_and_none_acts_on_the_terminal() {
        let shown = |round| lines(&RoundJson::of(&round));
        assert_eq!(
            shown(json!({"bids": [3, null], "\x1b[2J": 1})),
            ["bids: [3,null]", r"\u{1b}[2J: 1"]
        );
        assert_eq!(shown(json!([1, 2])), ["[1,2]"]);
    }
}

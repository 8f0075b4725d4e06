//! A Numfield turn: each bet, the score after it, and who died.

use sutda_rules::numfield::{self, Numfield};
use sutda_rules::{Record, RecordError};

use super::record::RoundText;
use crate::output::BAD;

pub(super) fn rounds(record: &Record, names: &[String]) -> Result<Vec<RoundText>, RecordError> {
    let start = record.settings.number(numfield::SCORE) as i32;
    let is_out_early = |player: &sutda_rules::PlayerRecord| {
        player.fault.as_ref().is_some_and(|f| f.forfeit && f.round == 0)
    };
    let mut before: Vec<_> =
        record.players.iter().map(|player| if is_out_early(player) { 0 } else { start }).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let tell = |round: numfield::Round| {
        let line = |seat: usize| {
            let (name, bet, score) = (&names[seat], round.bets[seat], round.scores[seat]);
            if score == numfield::FAULT_SCORE {
                return format!("{name:width$}  {BAD}forfeits{BAD:#}");
            }
            let gain = i64::from(score) - i64::from(before[seat]);
            let death = if score <= 0 { format!("  {BAD}dies{BAD:#}") } else { String::new() };
            format!("{name:width$}  bets {bet:>2}  {gain:>+4} = {score:>4}{death}")
        };
        let lines = (0..names.len()).filter(|&seat| before[seat] > 0).map(line).collect();
        before = round.scores;
        RoundText { title: format!("{} carried over", round.carry), lines }
    };
    Ok(record.rounds_of::<Numfield>()?.into_iter().map(tell).collect())
}

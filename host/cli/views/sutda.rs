//! A Sutda round: both hands, each bet, and the money after it.

use sutda_rules::sutda::{Action, Round, SeatTurn, Sutda};
use sutda_rules::{Record, RecordError};

use super::record::RoundText;
use crate::output::GOOD;

pub(super) fn rounds(record: &Record, names: &[String]) -> Result<Vec<RoundText>, RecordError> {
    Ok(record.rounds_of::<Sutda>()?.iter().map(|round| tell(round, names)).collect())
}

fn tell(round: &Round, names: &[String]) -> RoundText {
    let hands = [0, 1].map(|seat| {
        let hand = round.cards[seat];
        format!("{} [{} {}] {hand}", names[seat], hand.open(), hand.hidden())
    });
    let turn = |&SeatTurn { seat, action, money }: &SeatTurn| match action {
        Action::Raise => format!("{} raises {money}", names[seat]),
        Action::Call => format!("{} calls {money}", names[seat]),
        Action::Die => format!("{} dies for {money}", names[seat]),
    };
    let bets = round.turns.iter().map(turn).collect::<Vec<_>>().join(", ");
    let ending = match round.winner {
        Some(winner) => format!(
            "{GOOD}{} takes {}{GOOD:#}  ({} {}, {} {})",
            names[winner],
            round.pot(),
            names[0],
            round.money[0],
            names[1],
            round.money[1]
        ),
        None => "a fault ends the game".to_owned(),
    };
    RoundText {
        title: hands.join("  vs  "),
        lines: [bets, ending].into_iter().filter(|line| !line.is_empty()).collect(),
    }
}

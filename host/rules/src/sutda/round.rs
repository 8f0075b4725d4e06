//! A Sutda round as it stands in a record.

use serde::{Deserialize, Serialize};
use sutda_cards::Hand;

use super::{Action, IllegalMove, Turn};
use crate::RoundError;

/// Most rounds have three moves at most, and so need no allocation.
pub type Turns = smallvec::SmallVec<[SeatTurn; 3]>;

/// One deal and its betting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// The seat that opens.
    pub first: usize,
    /// Each seat's hand.
    #[serde(with = "card_numbers")]
    pub cards: [Hand; 2],
    /// The legal moves, as played.
    #[serde(with = "as_list")]
    pub turns: Turns,
    /// The seat that took the pot, or `None` if a fault cut the round short.
    pub winner: Option<usize>,
    /// What each seat holds afterwards; in a round cut short, after the forfeit.
    pub money: [u32; 2],
}

/// A move as played, and who made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatTurn {
    /// Who moved.
    pub seat: usize,
    /// What it did.
    pub action: Action,
    /// What it paid.
    pub money: u32,
}

/// Which rule of Sutda a round that was read from a file breaks.
#[derive(Debug, thiserror::Error)]
pub enum ImpossibleRound {
    /// The deck has each card once.
    #[error("both seats hold the same card")]
    SharedCard,
    /// This seat made a move that the rules refuse.
    #[error("seat {0} {1}")]
    IllegalMove(usize, IllegalMove),
    /// The pot did not go to the winner.
    #[error("its money does not follow from its moves")]
    WrongMoney,
}

impl From<ImpossibleRound> for RoundError {
    fn from(broken: ImpossibleRound) -> RoundError {
        RoundError::AgainstTheRules(Box::new(broken))
    }
}

impl SeatTurn {
    /// The move alone.
    pub fn turn(self) -> Turn {
        Turn { action: self.action, money: self.money }
    }
}

impl Round {
    /// All that both seats paid.
    pub fn pot(&self) -> u64 {
        self.turns.iter().map(|turn| u64::from(turn.money)).sum()
    }

    pub(super) fn check(&self) -> Result<(), RoundError> {
        let mut seats =
            self.turns.iter().map(|turn| turn.seat).chain(self.winner).chain([self.first]);
        if let Some(seat) = seats.find(|&seat| seat > 1) {
            return Err(RoundError::NoSuchSeat(seat));
        }
        let [one, other] = self.cards;
        if one.holds(other.open()) || one.holds(other.hidden()) {
            return Err(ImpossibleRound::SharedCard.into());
        }
        Ok(())
    }
}

mod as_list {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Turns;

    pub fn serialize<S: Serializer>(turns: &Turns, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(turns)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Turns, D::Error> {
        Vec::deserialize(deserializer).map(Turns::from_vec)
    }
}

mod card_numbers {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use sutda_cards::Hand;

    pub fn serialize<S: Serializer>(hands: &[Hand; 2], serializer: S) -> Result<S::Ok, S::Error> {
        hands.map(Hand::numbers).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[Hand; 2], D::Error> {
        let [one, other] = <[(u8, u8); 2]>::deserialize(deserializer)?.map(|(open, hidden)| {
            Hand::from_numbers(open, hidden)
                .ok_or_else(|| Error::custom(format!("{open} and {hidden} are not a hand")))
        });
        Ok([one?, other?])
    }
}

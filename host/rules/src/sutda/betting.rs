//! One round's betting: which moves are legal, and what they cost.

use serde::{Deserialize, Serialize};

use crate::Settings;

/// What happens to a raise that the opponent cannot pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// It stands, and the opponent can only die.
    Classic,
    /// It is cut down to what the opponent holds. If that is no raise, it is played as a call.
    TableStakes,
}

impl Rules {
    /// The rules that these Sutda settings choose.
    pub fn of(settings: &Settings) -> Rules {
        if settings.is(super::RULES, "table-stakes") { Rules::TableStakes } else { Rules::Classic }
    }
}

/// What a player does on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// Pays more than the standing bet, and the opponent moves next.
    Raise,
    /// Pays the standing bet, and the better hand takes the pot.
    Call,
    /// Pays 1, and the opponent takes the pot.
    Die,
}

/// A move, legal or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// What the player does.
    pub action: Action,
    /// What it pays into the pot.
    pub money: u32,
}

impl Turn {
    /// Giving up the round.
    pub const DIE: Turn = Turn { action: Action::Die, money: 1 };

    /// A raise that pays `money`.
    pub const fn raise(money: u32) -> Turn {
        Turn { action: Action::Raise, money }
    }

    /// A call that pays `money`.
    pub const fn call(money: u32) -> Turn {
        Turn { action: Action::Call, money }
    }
}

/// Why the rules refuse a move. It displays as what the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum IllegalMove {
    #[error("{} with {} but holds {holds}", past_tense(turn.action), turn.money)]
    CannotPay { turn: Turn, holds: u32 },
    #[error("raised with 0, but an opening raise must be at least 1")]
    EmptyOpening,
    #[error("raised with {money}, but a raise must be above the standing bet of {standing}")]
    RaiseTooLow { money: u32, standing: u32 },
    #[error("called with {money} when opening, but there is no bet to call: raise or die")]
    OpeningCall { money: u32 },
    #[error("called with {money}, but a call must equal the standing bet of {standing}")]
    UnequalCall { money: u32, standing: u32 },
    #[error("died with {money}, but dying costs exactly 1")]
    WrongDie { money: u32 },
}

fn past_tense(action: Action) -> &'static str {
    match action {
        Action::Raise => "raised",
        Action::Call => "called",
        Action::Die => "died",
    }
}

/// The money during one round.
///
/// ```
/// use sutda_rules::sutda::{Betting, Rules, Turn};
///
/// let mut betting = Betting::new(Rules::TableStakes, [190, 10], 0);
/// assert_eq!(betting.play(Turn::raise(50)), Ok(Turn::raise(10)));
/// assert!(betting.play(Turn::call(9)).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Betting {
    rules: Rules,
    money: [u32; 2],
    pot: u32,
    standing: Option<u32>,
    to_move: usize,
}

impl Betting {
    /// Before the first move of a round that seat `first` opens.
    pub fn new(rules: Rules, money: [u32; 2], first: usize) -> Betting {
        Betting { rules, money, pot: 0, standing: None, to_move: first }
    }

    /// What each seat holds outside the pot.
    pub fn money(&self) -> [u32; 2] {
        self.money
    }

    /// All that both have paid.
    pub fn pot(&self) -> u32 {
        self.pot
    }

    /// What the last turn paid, or `None` before the opening.
    pub fn standing(&self) -> Option<u32> {
        self.standing
    }

    /// The seat whose turn it is.
    pub fn to_move(&self) -> usize {
        self.to_move
    }

    /// Pays for a move, passes the turn and returns the move as played. A refused move changes nothing.
    pub fn play(&mut self, turn: Turn) -> Result<Turn, IllegalMove> {
        self.check(turn)?;
        let played = self.cut_down(turn);
        self.money[self.to_move] -= played.money;
        self.pot += played.money;
        self.standing = Some(played.money);
        self.to_move = 1 - self.to_move;
        Ok(played)
    }

    /// What each seat holds once `winner` has taken the pot.
    pub fn paid_out(&self, winner: usize) -> [u32; 2] {
        let mut money = self.money;
        money[winner] += self.pot;
        money
    }

    fn check(&self, turn: Turn) -> Result<(), IllegalMove> {
        let (money, holds) = (turn.money, self.money[self.to_move]);
        Err(match (turn.action, self.standing) {
            (Action::Raise, None) if money == 0 => IllegalMove::EmptyOpening,
            (Action::Raise, Some(standing)) if money <= standing => {
                IllegalMove::RaiseTooLow { money, standing }
            }
            (Action::Call, None) => IllegalMove::OpeningCall { money },
            (Action::Call, Some(standing)) if money != standing => {
                IllegalMove::UnequalCall { money, standing }
            }
            (Action::Die, _) if money != 1 => IllegalMove::WrongDie { money },
            _ if money > holds => IllegalMove::CannotPay { turn, holds },
            _ => return Ok(()),
        })
    }

    fn cut_down(&self, turn: Turn) -> Turn {
        if self.rules == Rules::Classic || turn.action != Action::Raise {
            return turn;
        }
        let money = turn.money.min(self.money[1 - self.to_move]);
        match self.standing {
            Some(standing) if money <= standing => Turn::call(standing),
            _ => Turn::raise(money),
        }
    }
}

//! The kinds of leak, and what is said about each.

use serde::{Deserialize, Serialize};

/// A habit that costs money.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LeakKind {
    /// Died when calling or opening cost the same.
    FreeFold,
    /// Opened by dying with its last coin.
    LastCoinFold,
    /// Died to a bet that it could pay, with a hand that could not lose.
    UnbeatableFold,
    /// Died with hands that would have paid to call this opponent.
    TightFold,
    /// Died to a bet that it could not pay.
    PricedOut,
    /// Called more than 1 with a hand that could not win.
    HopelessCall,
    /// Called at a price that the cards in sight did not justify.
    BadOddsCall,
    /// Called at a fair price for the cards in sight, but this opponent bets only better hands.
    LooseCall,
    /// Only called, or bet 1, with a hand that could not lose.
    MissedValue,
    /// Raised weak hands against an opponent that does not give up often enough.
    FailedBluff,
    /// Gave up the game with a fault.
    Forfeit,
}

pub(crate) struct Wording {
    pub id: &'static str,
    pub title: &'static str,
    pub advice: &'static str,
    pub method: &'static str,
}

impl LeakKind {
    /// The name used in JSON and in output.
    pub fn id(self) -> &'static str {
        self.wording().id
    }

    /// Whether a sound bot makes this move too, so that only a clear loss over many rounds counts.
    pub(crate) fn needs_proof(self) -> bool {
        matches!(self, LeakKind::TightFold | LeakKind::LooseCall | LeakKind::FailedBluff)
    }

    pub(crate) fn wording(self) -> Wording {
        match self {
            LeakKind::FreeFold => Wording {
                id: "free-fold",
                title: "Died when calling or opening cost the same",
                advice: "Dying costs 1 too, so call a bet of 1 and open with 1 whenever the hand \
                         can win.",
                method: "What a call of 1 would have won with the cards as dealt, which is exact. \
                         For an opening it is estimated from how the opponent answers a bet of 1.",
            },
            LeakKind::LastCoinFold => Wording {
                id: "last-coin-fold",
                title: "Opened by dying with its last coin",
                advice: "Dying with the last coin loses the game for certain, so bet it.",
                method: "What the coin would have won had the opponent called.",
            },
            LeakKind::UnbeatableFold => Wording {
                id: "unbeatable-fold",
                title: "Died with a hand that could not lose",
                advice: "Count the opponent's possible hands, and never die when you beat them all.",
                method: "What a call would have won.",
            },
            LeakKind::TightFold => Wording {
                id: "tight-fold",
                title: "Died with hands that were worth a call",
                advice: "This opponent bets weaker hands than you give it credit for, so call with \
                         more of yours.",
                method: "What calling would have won, over the strengths of hand at which that gain \
                         is too large to be chance.",
            },
            LeakKind::PricedOut => Wording {
                id: "priced-out",
                title: "Had the better hand but could not pay the bet",
                advice: "Under classic rules the richer player can force every fold, so avoid \
                         falling behind or play with rules=table-stakes.",
                method: "What calling with all that it held would have won, with the better hand.",
            },
            LeakKind::HopelessCall => Wording {
                id: "hopeless-call",
                title: "Paid more than 1 with a hand that could not win",
                advice: "Look at the opponent's open card, and die if no second card would leave \
                         you ahead.",
                method: "What was paid, less the 1 that dying costs.",
            },
            LeakKind::BadOddsCall => Wording {
                id: "bad-odds-call",
                title: "Called at a price that the odds did not justify",
                advice: "Call only when your chance of winning is above (bet - 1) / (pot + bet).",
                method: "The expected loss against dying, if all 17 unseen cards are equally likely.",
            },
            LeakKind::LooseCall => Wording {
                id: "loose-call",
                title: "Called bets that come only from better hands",
                advice: "This opponent's big bets mean a strong hand, so ask more of yours before \
                         you call.",
                method: "What dying would have saved, over the strengths of hand at which that gain \
                         is too large to be chance.",
            },
            LeakKind::MissedValue => Wording {
                id: "missed-value",
                title: "Only called or bet 1 with a hand that could not lose",
                advice: "Raise when you beat every hand that the opponent can hold: it risks nothing.",
                method: "What the smallest raise would have won, given how often the opponent pays \
                         one. A larger raise may win far more.",
            },
            LeakKind::FailedBluff => Wording {
                id: "failed-bluff",
                title: "Raised weak hands and was caught",
                advice: "This opponent does not die often enough, so bet more than 1 only with \
                         strong hands.",
                method: "What dying would have saved, over the strengths of hand at which that gain \
                         is too large to be chance.",
            },
            LeakKind::Forfeit => Wording {
                id: "forfeit",
                title: "Forfeited the game",
                advice: "A fault costs all your money, so fix it before anything else.",
                method: "The money held after the last finished round.",
            },
        }
    }
}

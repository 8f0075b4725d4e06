//! Sutda cards, hand ranking and odds.
//!
//! ```
//! use sutda_cards::{Card, Hand};
//!
//! let hand = Hand::from_numbers(3, 6).unwrap();
//! assert_eq!(hand.to_string(), "9 kkeut");
//! assert!(hand.beats(Hand::from_numbers(5, 14).unwrap()));
//! // Against an open 5, only the other 5 makes a better hand.
//! assert_eq!(hand.wins_against(Card::new(5).unwrap()), 16);
//! ```
#![no_std]
#![warn(missing_docs)]

use core::fmt;

/// How many cards a player has not seen: the deck less its own two and the opponent's first.
pub const UNSEEN_CARDS: u8 = 17;

/// One of the twenty cards. Numbers 11 to 20 are second copies of 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    /// The card with this number, or `None` outside 1 to 20.
    pub const fn new(number: u8) -> Option<Card> {
        match number {
            1..=20 => Some(Card(number)),
            _ => None,
        }
    }

    /// The whole deck, in order.
    pub fn all() -> impl Iterator<Item = Card> + Clone {
        (1..=20).map(Card)
    }

    /// 1 to 20.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// 1 to 10: both copies of a card have the same face.
    pub const fn face(self) -> u8 {
        if self.0 > 10 { self.0 - 10 } else { self.0 }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The name of a hand. Kinds compare by strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// The last digit of the cards' sum.
    Kkeut(u8),
    /// Both copies of this face.
    Ttaeng(u8),
    /// Two of the first copies of 1, 3 and 8, the lower one first.
    GwangTtaeng(u8, u8),
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Kind::Kkeut(digit) => write!(f, "{digit} kkeut"),
            Kind::Ttaeng(face) => write!(f, "{face} ttaeng"),
            Kind::GwangTtaeng(low, high) => write!(f, "{low}-{high} gwang-ttaeng"),
        }
    }
}

/// Two different cards in the order dealt. It displays as its name, such as `9 kkeut`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hand(Card, Card);

impl Hand {
    /// The hand of these cards, or `None` if they are the same card.
    pub const fn new(open: Card, hidden: Card) -> Option<Hand> {
        if open.0 == hidden.0 { None } else { Some(Hand(open, hidden)) }
    }

    /// The hand of these card numbers, or `None` unless they are two different cards.
    pub fn from_numbers(open: u8, hidden: u8) -> Option<Hand> {
        Hand::new(Card::new(open)?, Card::new(hidden)?)
    }

    /// All 190 hands, each with its lower card first.
    pub fn all() -> impl Iterator<Item = Hand> + Clone {
        (1..=20).flat_map(|low| (low + 1..=20).map(move |high| Hand(Card(low), Card(high))))
    }

    /// The first card, which the opponent sees.
    pub const fn open(self) -> Card {
        self.0
    }

    /// The second card, which the opponent sees only after a call.
    pub const fn hidden(self) -> Card {
        self.1
    }

    /// Both card numbers in the order dealt.
    pub const fn numbers(self) -> (u8, u8) {
        (self.0.0, self.1.0)
    }

    /// Whether `card` is one of the two.
    pub fn holds(self, card: Card) -> bool {
        self.0 == card || self.1 == card
    }

    /// The hand's name.
    pub fn kind(self) -> Kind {
        match (self.0.0.min(self.1.0), self.0.0.max(self.1.0)) {
            (low, high @ 8) if low == 1 || low == 3 => Kind::GwangTtaeng(low, high),
            (1, 3) => Kind::GwangTtaeng(1, 3),
            (low, high) if high - low == 10 => Kind::Ttaeng(low),
            (low, high) => Kind::Kkeut((low + high) % 10),
        }
    }

    /// A number that is higher for the stronger hand. Hands with no card in common never tie.
    ///
    /// The thousands give the kind: 0 to 9 kkeut, 10 to 19 ttaeng, 20 to 22 gwang-ttaeng. A kkeut adds
    /// 20 times its highest face and then its highest card number, which break ties in that order.
    pub fn rank(self) -> u16 {
        match self.kind() {
            Kind::GwangTtaeng(1, 3) => 20_000,
            Kind::GwangTtaeng(1, _) => 21_000,
            Kind::GwangTtaeng(..) => 22_000,
            Kind::Ttaeng(face) => (9 + u16::from(face)) * 1000,
            Kind::Kkeut(digit) => {
                let face = self.0.face().max(self.1.face());
                let number = self.0.0.max(self.1.0);
                u16::from(digit) * 1000 + u16::from(face) * 20 + u16::from(number)
            }
        }
    }

    /// Whether this hand takes the pot from `other` after a call.
    pub fn beats(self, other: Hand) -> bool {
        self.rank() > other.rank()
    }

    /// Every hand that an opponent who shows `op_card` may hold.
    pub fn possible_opponents(self, op_card: Card) -> impl Iterator<Item = Hand> + Clone {
        Card::all()
            .filter(move |&card| !self.holds(card))
            .filter_map(move |card| Hand::new(op_card, card))
    }

    /// How many of the 17 unseen cards, as the opponent's second card, this hand would beat.
    pub fn wins_against(self, op_card: Card) -> u8 {
        let rank = self.rank();
        self.possible_opponents(op_card).map(|other| u8::from(rank > other.rank())).sum()
    }

    /// The chance, from 0 to 1, that this hand is the better one if all unseen cards are equally likely.
    pub fn odds_against(self, op_card: Card) -> f64 {
        f64::from(self.wins_against(op_card)) / f64::from(UNSEEN_CARDS)
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}

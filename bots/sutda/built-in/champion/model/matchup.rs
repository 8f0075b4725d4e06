//! What the two open cards leave: which hands each seat may hold, and which beats which.

use super::Hand;
use super::per_hand::{HANDS, PerHand};

/// The first copies that make a gwang-ttaeng.
const GWANG: [u8; 3] = [1, 3, 8];

/// The hands of one round. Seat 0 is the opener.
///
/// Both copies of a hidden card count as one hand, except for the two where that matters most.
pub struct Matchup {
    /// The hidden cards that are hands of their own.
    apart: Vec<u8>,
    /// How many hidden cards make each hand.
    cards: PerHand,
    /// By seat and then the other seat's hand: how many of that hand's cards each own hand beats.
    beats: [[PerHand; HANDS]; 2],
}

impl Matchup {
    /// `open` is the opener's card and then the other's.
    pub fn new(open: [u8; 2]) -> Matchup {
        let (cards, beats) = (PerHand::ZERO, [[PerHand::ZERO; HANDS]; 2]);
        let mut matchup = Matchup { apart: unlike_their_copies(open), cards, beats };
        let hidden: Vec<_> = (1..=20)
            .filter(|card| !open.contains(card))
            .map(|card| {
                let rank = |open| Hand::from_numbers(open, card).map_or(0, Hand::rank);
                (card, matchup.hand_of(card), open.map(rank))
            })
            .collect();
        for &(card, hand, [rank, _]) in &hidden {
            matchup.cards.0[hand] += 1.0;
            for &(_, other, [_, other_rank]) in hidden.iter().filter(|other| other.0 != card) {
                if rank > other_rank {
                    matchup.beats[0][other].0[hand] += 1.0;
                } else {
                    matchup.beats[1][hand].0[other] += 1.0;
                }
            }
        }
        let per_card = matchup.cards.at_least(1.0).inverse();
        for beaten in matchup.beats.as_flattened_mut() {
            *beaten = *beaten * per_card;
        }
        matchup
    }

    /// The hand that a hidden card makes.
    pub fn hand_of(&self, hidden: u8) -> usize {
        let place = self.apart.iter().position(|&card| card == hidden);
        place.map_or(usize::from(hidden % 10), |place| 10 + place)
    }

    /// How many hidden cards play this way, where `range` is each hand's chance of doing so.
    #[inline(always)]
    pub fn cards_in(&self, range: PerHand) -> f32 {
        (range * self.cards).sum()
    }

    /// For each hand, how many cards of the other seat's `range` it can meet.
    #[inline(always)]
    pub fn met(&self, range: PerHand) -> PerHand {
        PerHand::all(self.cards_in(range)) - range
    }

    /// For each hand of `seat`, how many cards of the other seat's `range` it beats.
    #[inline(always)]
    pub fn beaten(&self, seat: usize, range: PerHand) -> PerHand {
        let mut total = PerHand::ZERO;
        for other in 0..HANDS {
            total = total + self.beats[seat][other] * range.0[other];
        }
        total
    }
}

/// At most two cards: those that make a gwang-ttaeng, or else the two that break the highest ties.
fn unlike_their_copies(open: [u8; 2]) -> Vec<u8> {
    let face = open[0] % 10;
    if open.iter().any(|card| GWANG.contains(card)) {
        GWANG.into_iter().filter(|card| !open.contains(card)).collect()
    } else if face == open[1] % 10 {
        let kkeut = |card: &u8| (face + card) % 10;
        (11..=20).filter(|card| kkeut(card) >= 8).collect()
    } else {
        Vec::new()
    }
}

//! A few pairs of open cards that stand for all 380, since a table needs thousands of rounds solved.

use sutda_cards::{Card, Hand};

/// Every pair is used for the last round, and never fewer than one in this many.
const WIDEST_STRIDE: usize = 19;

/// The opener's card and then the other's, evenly spaced from the opener's worst pair to its best.
/// The spacing shifts from round to round, so that the samples' errors do not add up.
pub fn open_cards(rounds_left: u32) -> Vec<[u8; 2]> {
    let mut pairs = Vec::from_iter(
        Hand::all().flat_map(|pair| [[pair.open(), pair.hidden()], [pair.hidden(), pair.open()]]),
    );
    pairs.sort_by_cached_key(|&[openers, others]| {
        let hidden = Card::all().filter(|&card| card != others);
        let hands = hidden.filter_map(|card| Hand::new(openers, card));
        hands.map(|hand| u32::from(hand.wins_against(others))).sum::<u32>()
    });
    let stride = (rounds_left as usize).clamp(1, WIDEST_STRIDE);
    let sample = pairs.into_iter().skip(7 * rounds_left as usize % stride).step_by(stride);
    sample.map(|pair| pair.map(Card::number)).collect()
}

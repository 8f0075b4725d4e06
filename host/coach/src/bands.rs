//! The groups into which hands and bets are sorted.

/// Names for the strength bands: how many of the opponent's 17 possible hands a hand beats.
pub const STRENGTHS: [&str; 6] = ["0", "1-4", "5-8", "9-12", "13-16", "17"];

/// Names for the bands of the largest bet faced in a round.
pub const BETS: [&str; 6] = ["none", "1", "2-5", "6-15", "16-40", "over 40"];

/// An index into [`STRENGTHS`].
pub fn strength(wins: u8) -> usize {
    usize::from(wins.div_ceil(4))
}

/// An index into [`BETS`].
pub fn bet(largest: Option<u32>) -> usize {
    match largest {
        None => 0,
        Some(..=1) => 1,
        Some(2..=5) => 2,
        Some(6..=15) => 3,
        Some(16..=40) => 4,
        Some(41..) => 5,
    }
}

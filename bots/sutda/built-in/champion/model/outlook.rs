//! The chance of winning a table-stakes game from between two rounds, when both play well.
//!
//! A *lead* is how far a player is above its stake, and so half the gap between the two.

/// The table is for this stake.
pub const STAKE: u32 = 100;
/// The table has a row for each number of rounds left below this.
pub const ROWS: u32 = 200;
/// A row has a little-endian `f32` for each lead from `-STAKE` to `STAKE`: the next opener's chance.
pub const ROW_BYTES: usize = (2 * STAKE as usize + 1) * size_of::<f32>();

/// What each result of the current round is worth.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    row: &'a [[u8; 4]],
    decisive_lead: u32,
    columns_per_coin: f64,
}

/// The least lead that wins for certain: it takes every coin, or pays for dying in every round.
pub fn decisive_lead(stake: u32, rounds_left: u32) -> u32 {
    stake.min(rounds_left + 1)
}

impl<'a> Outlook<'a> {
    /// `rounds_left` does not count the current round. A game that the table does not hold is
    /// scaled to one that it does, so that the decisive leads of the two agree.
    pub fn new(table: &'a [u8], stake: u32, rounds_left: u32) -> Outlook<'a> {
        let row = if rounds_left < stake.min(STAKE) {
            rounds_left
        } else {
            (rounds_left * STAKE / stake).clamp(STAKE - 1, ROWS - 1)
        };
        let decisive = decisive_lead(stake, rounds_left);
        Outlook {
            row: table[row as usize * ROW_BYTES..][..ROW_BYTES].as_chunks().0,
            decisive_lead: decisive,
            columns_per_coin: f64::from(decisive_lead(STAKE, row)) / f64::from(decisive),
        }
    }

    /// The least lead after this round that wins for certain.
    pub fn decisive_lead(&self) -> i32 {
        self.decisive_lead as i32
    }

    /// The chance that this round's opener wins the game, if the round leaves it with `lead`.
    pub fn openers_chance(&self, lead: i32) -> f64 {
        if lead.unsigned_abs() >= self.decisive_lead {
            return f64::from(lead > 0);
        }
        // The other seat opens next.
        let place = f64::from(STAKE) - f64::from(lead) * self.columns_per_coin;
        let column = place as usize;
        let [low, high] =
            [column, column + 1].map(|at| f64::from(f32::from_le_bytes(self.row[at])));
        1.0 - (low + (high - low) * (place - column as f64))
    }
}

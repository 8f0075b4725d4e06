//! How the solver's table is laid out. The program that writes it and the bot that reads it share this.

/// The raises that the solver considers. With 100 coins each, no sequence of them is ever cut down.
pub const SIZES: [u32; 5] = [1, 3, 8, 20, 50];
/// Given the two open cards, a player's hidden card is one of the other 18.
pub const HIDDEN_CARDS: usize = 18;
/// Chances are stored as running totals out of this.
pub const CERTAIN: u8 = 255;

/// The raises so far in a round. Each is above the last, so the set of them says it all.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct History(u8);

/// A move at some [`History`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// Give up the round.
    Die,
    /// Match the standing bet.
    Call,
    /// By index into [`SIZES`].
    Raise(usize),
}

impl History {
    /// Every history, in the table's order.
    pub fn all() -> impl Iterator<Item = History> {
        (0..1 << SIZES.len()).map(History)
    }

    /// After one more raise.
    pub fn then(self, size: usize) -> History {
        History(self.0 | 1 << size)
    }

    /// The sizes above the standing bet.
    pub fn raises(self) -> std::ops::Range<usize> {
        (u8::BITS - self.0.leading_zeros()) as usize..SIZES.len()
    }

    /// The legal moves, in the table's order.
    pub fn choices(self) -> impl Iterator<Item = Choice> {
        let call = (self.0 != 0).then_some(Choice::Call);
        [Choice::Die].into_iter().chain(call).chain(self.raises().map(Choice::Raise))
    }

    /// The last choice has whatever chance is left, and so needs no byte.
    fn bytes(self) -> usize {
        self.raises().len() + usize::from(self.0 != 0)
    }
}

/// Where one decision's running totals are. `open` is the opener's card and then the other's.
pub fn place(open: [u8; 2], history: History, hidden: u8) -> std::ops::Range<usize> {
    let pair =
        usize::from(open[0] - 1) * 19 + usize::from(open[1] - 1 - u8::from(open[1] > open[0]));
    let hand = usize::from(hidden - 1) - open.iter().filter(|&&card| card < hidden).count();
    let in_pair: usize = History::all().map(History::bytes).sum();
    let before: usize = History::all().take(history.0.into()).map(History::bytes).sum();
    let start = (pair * in_pair + before) * HIDDEN_CARDS + hand * history.bytes();
    start..start + history.bytes()
}

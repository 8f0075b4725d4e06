//! The money at one point of a table-stakes round.

/// A move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// Gives up the round.
    Die,
    /// Matches the standing bet.
    Call,
    /// Pays this much.
    Raise(u32),
}

/// Where a player must move. Seat 0 is the opener.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    /// The seat whose turn it is.
    pub mover: usize,
    /// What each seat held when the round began.
    pub stacks: [u32; 2],
    /// What each seat has put into the pot.
    pub paid: [u32; 2],
    /// What a call costs, or 0 before the opening.
    pub standing: u32,
}

impl Spot {
    /// The start of a round.
    pub fn opening(stacks: [u32; 2]) -> Spot {
        Spot { stacks, ..Spot::default() }
    }

    /// The largest raise that both seats can pay.
    pub fn cap(self) -> u32 {
        (self.stacks[0] - self.paid[0]).min(self.stacks[1] - self.paid[1])
    }

    /// After the mover has paid `coins`.
    pub fn after(mut self, coins: u32) -> Spot {
        self.paid[self.mover] += coins;
        Spot { mover: 1 - self.mover, standing: coins, ..self }
    }

    /// How far `seat` is above its stake if the round ends here, and `winner` takes the pot.
    pub fn lead(self, seat: usize, winner: usize) -> i32 {
        let before = (self.stacks[winner] as i32 - self.stacks[1 - winner] as i32) / 2;
        let lead = before + self.paid[1 - winner] as i32;
        if seat == winner { lead } else { -lead }
    }
}

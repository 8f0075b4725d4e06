//! A player that repeats what a seat once did.

use crate::seats::illegal;
use crate::{Failure, Fault, START_UP, Seat, Stop};

/// It gives its moves in order, and then fails where its bot failed. Each game implements its player
/// trait for it.
pub struct RecordedPlayer {
    moves: std::vec::IntoIter<u64>,
    fault: Option<Fault>,
    round: u32,
    forfeits_at_the_end: bool,
}

impl RecordedPlayer {
    /// `moves` are as [`crate::Referee::moves_of`] gives them.
    pub fn new(moves: Vec<u64>, fault: Option<Fault>) -> RecordedPlayer {
        RecordedPlayer { moves: moves.into_iter(), fault, round: 0, forfeits_at_the_end: false }
    }

    /// One that forfeits when it is asked for more moves than it has, which ends the game there.
    pub(crate) fn unfinished(moves: Vec<u64>) -> RecordedPlayer {
        RecordedPlayer { forfeits_at_the_end: true, ..RecordedPlayer::new(moves, None) }
    }

    /// Answers a hook that chooses no move.
    pub(crate) fn hear(&mut self, hook: &str) -> Result<(), Stop> {
        // A hook can be called twice in a round, and a bot makes no move after its fault.
        let is_due = |fault: &mut Fault| {
            self.moves.len() == 0 && fault.round == self.round && fault.hook == hook
        };
        match self.fault.take_if(is_due) {
            Some(Fault { kind, message, line, .. }) => {
                Err(Stop::Failed(Failure { kind, message, line }))
            }
            None => Ok(()),
        }
    }

    /// Answers a hook that chooses a move. After the last move, the answer is move number 0.
    pub(crate) fn next_move(&mut self, hook: &str) -> Result<u64, Stop> {
        self.hear(hook)?;
        match self.moves.next() {
            None if self.forfeits_at_the_end => Err(illegal("made no move")),
            number => Ok(number.unwrap_or(0)),
        }
    }

    /// Like [`RecordedPlayer::next_move`], for a move of all the numbers up to one that `is_end`.
    pub(crate) fn next_numbers(
        &mut self,
        hook: &str,
        is_end: fn(u64) -> bool,
    ) -> Result<Vec<u64>, Stop> {
        self.hear(hook)?;
        let numbers: Vec<_> = self.moves.by_ref().take_while(|&number| !is_end(number)).collect();
        if numbers.is_empty() { Err(illegal("made no move")) } else { Ok(numbers) }
    }
}

impl Seat for RecordedPlayer {
    fn start_up(&mut self) -> Result<(), Stop> {
        self.hear(START_UP)
    }

    fn enter_step(&mut self, round: u32, _step: u32) {
        self.round = round;
    }
}

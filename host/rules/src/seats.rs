//! The players of one game. A referee calls them through this, so that every game treats faults alike.

use crate::{Failure, Fault, FaultKind, Played, START_UP, Seat, Stop, Void};

pub(crate) struct Seats<'a, 'p, P: ?Sized> {
    players: &'a mut [&'p mut P],
    faults: Vec<Option<Fault>>,
    fault_steps: Vec<u32>,
    round: u32,
    /// See [`crate::LogEntry::step`].
    step: u32,
}

impl<'a, 'p, P: Seat + ?Sized> Seats<'a, 'p, P> {
    /// Starts every player up.
    pub(crate) fn open(players: &'a mut [&'p mut P]) -> Result<Self, Void> {
        let (faults, fault_steps) = (vec![None; players.len()], vec![0; players.len()]);
        let mut seats = Seats { faults, fault_steps, players, round: 0, step: 0 };
        seats.tell_all(START_UP, |_, player| player.start_up())?;
        Ok(seats)
    }

    pub(crate) fn count(&self) -> usize {
        self.players.len()
    }

    pub(crate) fn enter_round(&mut self, round: u32) {
        self.round = round;
        self.step = 0;
    }

    /// Whatever is asked from now on comes after all that has been asked.
    pub(crate) fn end_step(&mut self) {
        self.step += 1;
    }

    pub(crate) fn has_faulted(&self, seat: usize) -> bool {
        self.faults[seat].is_some()
    }

    pub(crate) fn anyone_faulted(&self) -> bool {
        self.faults.iter().any(Option::is_some)
    }

    /// Calls one hook. `None` means that the seat has forfeited.
    #[inline]
    pub(crate) fn ask<T>(
        &mut self,
        seat: usize,
        hook: &str,
        call: impl FnOnce(&mut P) -> Result<T, Stop>,
    ) -> Result<Option<T>, Void> {
        match call(self.player(seat)) {
            Ok(answer) => Ok(Some(answer)),
            Err(stop) => self.note(seat, hook, stop, true).map(|()| None),
        }
    }

    /// For a move that turns out to be illegal after its hook has returned.
    pub(crate) fn forfeit(&mut self, seat: usize, hook: &str, reason: &str) {
        self.note(seat, hook, illegal(reason), true).expect("an illegal move makes no game void");
    }

    /// Calls a hook on every seat without a fault, so that seat order never decides who is blamed.
    #[inline]
    pub(crate) fn tell_all(
        &mut self,
        hook: &str,
        mut call: impl FnMut(usize, &mut P) -> Result<(), Stop>,
    ) -> Result<(), Void> {
        for seat in 0..self.count() {
            if !self.has_faulted(seat) {
                self.ask(seat, hook, |player| call(seat, player))?;
            }
        }
        self.end_step();
        Ok(())
    }

    /// Calls the closing hook on every seat that can still run. A fault now changes no result.
    pub(crate) fn dismiss_all(
        &mut self,
        hook: &str,
        mut call: impl FnMut(usize, &mut P) -> Result<(), Stop>,
    ) -> Result<(), Void> {
        for seat in 0..self.count() {
            let fault = self.faults[seat].as_ref();
            if fault.is_none_or(|fault| fault.kind == FaultKind::IllegalMove)
                && let Err(stop) = call(seat, self.player(seat))
            {
                self.note(seat, hook, stop, false)?;
            }
        }
        Ok(())
    }

    pub(crate) fn finish<Round>(self, scores: Vec<i64>, rounds: Vec<Round>) -> Played<Round> {
        Played { scores, faults: self.faults, fault_steps: self.fault_steps, rounds }
    }

    /// The player, once it knows which step it is about to be called in.
    #[inline]
    fn player(&mut self, seat: usize) -> &mut P {
        self.players[seat].enter_step(self.round, self.step);
        self.players[seat]
    }

    #[cold]
    fn note(&mut self, seat: usize, hook: &str, stop: Stop, forfeit: bool) -> Result<(), Void> {
        let (hook, round) = (hook.to_owned(), self.round);
        match stop {
            Stop::Void(cause) => Err(Void { seat, hook, round, cause }),
            Stop::Failed(Failure { kind, message, line }) => {
                if !self.has_faulted(seat) {
                    self.faults[seat] = Some(Fault { kind, hook, round, message, forfeit, line });
                    self.fault_steps[seat] = self.step;
                }
                Ok(())
            }
        }
    }
}

/// The fault for a move that the rules refuse.
pub(crate) fn illegal(reason: impl ToString) -> Stop {
    Stop::Failed(Failure::new(FaultKind::IllegalMove, reason.to_string()))
}

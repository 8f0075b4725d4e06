//! Whether a referee's failure is its own, or something that one bot brings about.
//!
//! A run must stop for the first, and must not for the second. A bot is blamed only if the referee
//! fails in the same place in a game without its rivals, so that none of them can frame it.

use serde_json::Value;
use sutda_rules::plugin::{self, Evidence, RefereeFailure};
use sutda_rules::{RecordedPlayer, Void, VoidCause};

use crate::bot::Bot;
use crate::built_in::built_ins;
use crate::sandbox::{GameRequest, Sandbox};

/// Each takes the first seat once.
const MAX_TRIED_BUILT_INS: usize = 4;
/// A move may be strange only the second time, such as a card that has been played.
const REPEATS: usize = 64;

/// How the referee failed, if it did. An error is the host's own.
type Trial = Result<Option<RefereeFailure>, VoidCause>;

/// Plays the deal of a failed game again, with other players.
struct Inquiry<'a> {
    sandbox: &'a Sandbox,
    request: &'a GameRequest<'a>,
    evidence: &'a Evidence,
    built_ins: Vec<Bot>,
}

impl Sandbox {
    /// It stays [`VoidCause::Referee`] if the referee failed before any move, or also fails among the
    /// game's built-ins. Otherwise it is a [`VoidCause::StrangeMove`] of the first seat that can be
    /// blamed, or else a [`VoidCause::StrangeGame`]. Any other void comes back as it is.
    pub fn blame(&self, request: &GameRequest, void: Void) -> Void {
        let VoidCause::Referee(failure) = &void.cause else { return void };
        if void.round == 0 {
            return void;
        }
        let (seat, cause) = self.verdict(request, failure).unwrap_or_else(|cause| (0, cause));
        Void { seat, cause, ..void }
    }

    fn verdict(
        &self,
        request: &GameRequest,
        failure: &RefereeFailure,
    ) -> Result<(usize, VoidCause), VoidCause> {
        let admitted = built_ins(&request.conditions.game).take(MAX_TRIED_BUILT_INS);
        let admitted = admitted.map(|bot| self.admit_built_in(request.conditions, bot));
        let built_ins = admitted.collect::<Result<_, _>>();
        let built_ins = built_ins.map_err(|error| VoidCause::Host(error.to_string()))?;
        let inquiry = Inquiry { sandbox: self, request, evidence: &failure.evidence, built_ins };
        if inquiry.fails_among_built_ins()? {
            return Ok((0, VoidCause::Referee(failure.clone())));
        }
        for seat in 0..request.seats.len() {
            // Its author will read this, and it quotes no rival's move.
            if let Some(again) = inquiry.case_against(seat)? {
                return Ok((seat, VoidCause::StrangeMove(again.message)));
            }
        }
        Ok((0, VoidCause::StrangeGame(failure.message.clone())))
    }
}

impl Inquiry<'_> {
    fn fails_among_built_ins(&self) -> Result<bool, VoidCause> {
        for first in 0..self.built_ins.len() {
            let bot_in = |seat| &self.built_ins[(first + seat) % self.built_ins.len()];
            if self.play(bot_in, |_| None)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn case_against(&self, own: usize) -> Trial {
        let part = self.evidence.seats.get(own).cloned().unwrap_or_default();
        if part.has_faulted || self.built_ins.is_empty() {
            // Without built-ins, every trial has seats that fault, and would then prove nothing.
            if let Some(again) = self.without_rivals(own, Some(&[]))? {
                return Ok(part.has_faulted.then_some(again));
            }
        }
        if let Some(again) = self.without_rivals(own, None)? {
            return Ok(Some(again));
        }
        // A bot may keep its strange move for the games that it is losing.
        let Some(last_move) = part.last_move else { return Ok(None) };
        if self.with_last_move_only_of(own)?.is_none() {
            return Ok(None);
        }
        let again = self.without_rivals(own, Some(&vec![last_move; REPEATS]))?;
        let is_on_that_move = |again: &RefereeFailure| {
            again.evidence.seats.get(own).is_some_and(|seat| seat.last_move.is_some())
        };
        Ok(again.filter(is_on_that_move))
    }

    /// The seat has its bot, or makes `moves`. The others have built-ins, or else fault at once.
    fn without_rivals(&self, own: usize, moves: Option<&[Value]>) -> Trial {
        let bot_in = |seat: usize| match self.built_ins.len() {
            count if count > 0 && seat != own => &self.built_ins[seat % count],
            _ => self.request.seats[seat].1,
        };
        let stand_in = |seat: usize| match seat == own {
            true => moves.map(plugin::player_of),
            false => self.built_ins.is_empty().then(|| plugin::player_of(&[])),
        };
        self.play(bot_in, stand_in).map(|again| self.if_alike(again))
    }

    /// The game as it went, but that the others fault in its last round.
    fn with_last_move_only_of(&self, own: usize) -> Trial {
        let stand_in = |seat: usize| {
            let part = &self.evidence.seats[seat];
            let mut moves = part.earlier_moves.clone();
            moves.extend(part.last_move.clone().filter(|_| seat == own));
            Some(plugin::player_of(&moves))
        };
        self.play(|seat| self.request.seats[seat].1, stand_in).map(|again| self.if_alike(again))
    }

    fn if_alike(&self, again: Option<RefereeFailure>) -> Option<RefereeFailure> {
        again.filter(|again| again.evidence.place == self.evidence.place)
    }

    fn play<'a>(
        &self,
        bot_in: impl Fn(usize) -> &'a Bot,
        stand_in: impl Fn(usize) -> Option<RecordedPlayer>,
    ) -> Trial {
        let seats: Vec<_> = (0..self.request.seats.len()).map(|seat| ("", bot_in(seat))).collect();
        let request = GameRequest { seats: &seats, ..*self.request };
        match self.sandbox.record_with(&request, stand_in).map_err(|void| void.cause) {
            Ok(_) | Err(VoidCause::Watchdog(_)) => Ok(None),
            Err(VoidCause::Referee(failure)) => Ok(Some(failure)),
            Err(cause) => Err(cause),
        }
    }
}

//! How an opponent answers bets, for estimating what a bet that was never made would have won.

use sutda_rules::sutda::Action;

use crate::bands::{self, STRENGTHS};
use crate::view::View;

/// What an estimate needs to know about the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Habit {
    /// It answers an opening of 1 by dying.
    DiesToOne,
    /// It answers an opening of 1 by raising.
    RaisesOne,
    /// It answers a larger bet by calling or raising.
    PaysMore,
}

#[derive(Clone, Copy, Default)]
struct Answers {
    raised: u64,
    called: u64,
    died: u64,
}

/// Answers seen, by the strength band of the opponent's hand.
#[derive(Default)]
pub struct Habits {
    to_one: [Answers; STRENGTHS.len()],
    to_more: [Answers; STRENGTHS.len()],
}

impl Habits {
    pub fn watch(&mut self, view: &View) {
        let band = bands::strength(view.op_wins);
        for step in view.moves.iter().filter(|step| !step.mine) {
            let answers = match step.standing {
                None => continue,
                Some(1) => &mut self.to_one[band],
                Some(_) => &mut self.to_more[band],
            };
            match step.turn.action {
                Action::Raise => answers.raised += 1,
                Action::Call => answers.called += 1,
                Action::Die => answers.died += 1,
            }
        }
    }

    /// The share of its chances in which the opponent showed `habit` with a hand in this band.
    ///
    /// One that was never tried is taken to call a bet of 1, and to pay more half of the time.
    pub fn share(&self, habit: Habit, band: usize) -> f64 {
        let (to_one, to_more) = (self.to_one[band], self.to_more[band]);
        let (times, answers, untried) = match habit {
            Habit::DiesToOne => (to_one.died, to_one, 0.0),
            Habit::RaisesOne => (to_one.raised, to_one, 0.0),
            Habit::PaysMore => (to_more.called + to_more.raised, to_more, 0.5),
        };
        match answers.raised + answers.called + answers.died {
            0 => untried,
            chances => times as f64 / chances as f64,
        }
    }
}

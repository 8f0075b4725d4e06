//! Judges each of the bot's moves against the plain alternative.

use sutda_cards::UNSEEN_CARDS;
use sutda_rules::sutda::{Action, Rules};

use crate::LeakKind;
use crate::habits::Habit;
use crate::view::{Move, View};

/// A move that may be a leak.
pub struct Finding {
    pub kind: LeakKind,
    /// What the alternative would have gained. Below 0 if it would have done worse this time.
    pub coins: f64,
    /// Further coins, each gained as often as the opponent shows the habit.
    pub depends: Vec<(Habit, f64)>,
    pub exact: bool,
}

impl Finding {
    pub fn exact(kind: LeakKind, coins: f64) -> Finding {
        Finding { kind, coins, depends: Vec::new(), exact: true }
    }

    fn estimate(kind: LeakKind, coins: f64) -> Finding {
        Finding { exact: false, ..Finding::exact(kind, coins) }
    }

    fn plus(mut self, habit: Habit, coins: f64) -> Finding {
        self.depends.push((habit, coins));
        self
    }
}

/// The doubtful moves of a round: at most one raise, and the bot's last move.
pub fn review(view: &View) -> impl Iterator<Item = (&Move, Finding)> {
    let mine = || view.moves.iter().filter(|step| step.mine);
    let is_weak = view.wins <= UNSEEN_CARDS / 2;
    let bluff = mine()
        .find(|step| is_weak && step.turn.action == Action::Raise && step.turn.money > 1)
        .map(|step| (step, bluff(view, step)));
    let last = mine().next_back().and_then(|step| Some((step, last_move(view, step)?)));
    bluff.into_iter().chain(last)
}

fn last_move(view: &View, step: &Move) -> Option<Finding> {
    match (step.turn.action, step.standing) {
        (Action::Die, None) => opening_die(view, step),
        (Action::Die, Some(bet)) => die(view, step, bet),
        (Action::Call, _) if !view.cannot_lose() => call(view, step),
        (Action::Call, _) => missed_value(step),
        (Action::Raise, _) if view.cannot_lose() && step.turn.money == 1 => missed_value(step),
        (Action::Raise, _) => None,
    }
}

/// What calling `bet` gains over dying, for a hand that wins with this chance.
fn call_over_die(chance: f64, pot: u32, bet: u32) -> f64 {
    chance * (f64::from(pot) + f64::from(bet)) - f64::from(bet) + 1.0
}

fn as_dealt(view: &View) -> f64 {
    f64::from(view.ahead())
}

fn opening_die(view: &View, step: &Move) -> Option<Finding> {
    if view.wins == 0 {
        return None;
    }
    let if_called = 2.0 * as_dealt(view);
    if step.my_money == 1 {
        // Otherwise a raise could follow, and a bot with nothing left has no legal answer to it.
        let is_safe = view.rules == Rules::TableStakes || step.op_money <= 1;
        return is_safe.then(|| Finding::estimate(LeakKind::LastCoinFold, if_called));
    }
    // An opening of 1 gains 2 if the opponent dies, and costs a second coin if it raises.
    let finding = Finding::estimate(LeakKind::FreeFold, if_called);
    Some(finding.plus(Habit::DiesToOne, 2.0 - if_called).plus(Habit::RaisesOne, -1.0 - if_called))
}

fn die(view: &View, step: &Move, bet: u32) -> Option<Finding> {
    let gain = call_over_die(as_dealt(view), step.pot, bet);
    if view.wins == 0 {
        None
    } else if bet > step.my_money {
        // No call could have won more of the bet than the bot held.
        let gain = call_over_die(1.0, step.pot - bet + step.my_money, step.my_money);
        view.ahead().then(|| Finding::estimate(LeakKind::PricedOut, gain))
    } else if bet == 1 {
        Some(Finding::exact(LeakKind::FreeFold, gain))
    } else if view.cannot_lose() {
        Some(Finding::exact(LeakKind::UnbeatableFold, gain))
    } else {
        Some(Finding::estimate(LeakKind::TightFold, gain))
    }
}

fn call(view: &View, step: &Move) -> Option<Finding> {
    let bet = step.turn.money;
    let loss = |chance| -call_over_die(chance, step.pot, bet);
    // In whole numbers, so that a call at exactly fair odds is never blamed for a rounding error.
    let odds_are_bad = u64::from(view.wins) * u64::from(step.pot + bet)
        < u64::from(UNSEEN_CARDS) * u64::from(bet - 1);
    if bet == 1 {
        None
    } else if view.wins == 0 {
        Some(Finding::exact(LeakKind::HopelessCall, loss(0.0)))
    } else if odds_are_bad {
        let chance = view.hand.odds_against(view.op_hand.open());
        Some(Finding::estimate(LeakKind::BadOddsCall, loss(chance)))
    } else {
        Some(Finding::estimate(LeakKind::LooseCall, loss(as_dealt(view))))
    }
}

fn missed_value(step: &Move) -> Option<Finding> {
    let bet = step.turn.money;
    let could_raise = step.my_money.min(step.op_money) > bet;
    // Any answer to a raise costs the opponent at least 1. It pays that against an opening anyway.
    let at_least = f64::from(step.standing.is_some());
    could_raise.then(|| {
        Finding::estimate(LeakKind::MissedValue, at_least).plus(Habit::PaysMore, f64::from(bet))
    })
}

fn bluff(view: &View, step: &Move) -> Finding {
    let at_start = view.moves.first().map_or(step.my_money, |first| first.my_money);
    let from_here = view.result + i64::from(at_start - step.my_money);
    // What it lost beyond the raise and a die is the fault of its later moves.
    let from_here = from_here.max(-i64::from(step.turn.money) - 1);
    Finding::estimate(LeakKind::FailedBluff, (-1 - from_here) as f64)
}

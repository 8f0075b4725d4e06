use sutda_sdk::numfield::{Bot, Setup};

/// Always bets `BET`, or the highest legal bet if that is lower.
#[derive(Default)]
pub struct Constant<const BET: i32> {
    bet: i32,
}

impl<const BET: i32> Bot for Constant<BET> {
    fn priv_init(&mut self, setup: &Setup) {
        self.bet = BET.min(setup.max_playable_number);
    }

    fn initial_turn(&mut self) -> i32 {
        self.bet
    }

    fn turn(&mut self, _: &[i32], _: &[i32], _: i32, _: u32) -> i32 {
        self.bet
    }
}

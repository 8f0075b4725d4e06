//! Numfield's four hooks.

use sutda_rules::Stop;
pub(super) use sutda_rules::numfield::Numfield;
use sutda_rules::numfield::{Player, Setup};

use self::exports::sutda_host::numfield::hooks;
use super::{Adapter, Allowance, Seated, generated_hooks};

wasmtime::component::bindgen!({
    path: ["../../wit/host.wit", "../../wit/numfield.wit"],
    world: "sutda-host:numfield/bot",
});

impl Adapter for Numfield {
    const WIT: &str = include_str!("../../../../wit/numfield.wit");
    generated_hooks!(hooks);
}

impl Player for Seated<Numfield> {
    fn priv_init(&mut self, setup: Setup) -> Result<(), Stop> {
        let Setup { max_steps, max_playable_number, step_bonus, opponents } = setup;
        let setup = hooks::Setup { max_steps, max_playable_number, step_bonus, opponents };
        self.call(Allowance::Bank, |hooks, store| hooks.call_priv_init(store, setup))
    }

    fn initial_turn(&mut self) -> Result<i32, Stop> {
        self.call(Allowance::Move, |hooks, store| hooks.call_initial_turn(store))
    }

    fn turn(
        &mut self,
        bets: &[i32],
        scores: &[i32],
        carry: i32,
        turn_no: u32,
    ) -> Result<i32, Stop> {
        self.call(Allowance::Move, |hooks, store| {
            hooks.call_turn(store, bets, scores, carry, turn_no)
        })
    }

    fn destroy(&mut self) -> Result<(), Stop> {
        self.call(Allowance::Bank, |hooks, store| hooks.call_destroy(store))
    }
}

//! Numfield's four hooks.

use sutda_rules::Stop;
pub(super) use sutda_rules::numfield::Numfield;
use sutda_rules::numfield::{Player, Setup};

use self::exports::sutda_host::numfield::hooks;
use super::{Adapter, Allowance, Interface, Seated, generated_hooks};

wasmtime::component::bindgen!({
    path: ["../../wit/host.wit", "../../wit/numfield.wit"],
    world: "sutda-host:numfield/bot",
});

impl Adapter for Numfield {
    fn as_player(seated: &mut Seated<Self>) -> &mut Self::Player {
        seated
    }
}

impl Interface for Numfield {
    const NAME: &str = sutda_rules::numfield::NAME;
    const WIT: &str = include_str!("../../../../wit/numfield.wit");
    generated_hooks!(hooks);
}

impl Player for Seated<Numfield> {
    fn priv_init(&mut self, setup: Setup) -> Result<(), Stop> {
        let Setup { max_steps, max_playable_number, step_bonus, opponents } = setup;
        let setup = hooks::Setup { max_steps, max_playable_number, step_bonus, opponents };
        self.call(Allowance::Bank, hooks::Guest::func_priv_init, (setup,))
    }

    fn initial_turn(&mut self) -> Result<i32, Stop> {
        Ok(self.call(Allowance::Move, hooks::Guest::func_initial_turn, ())?.0)
    }

    fn turn(
        &mut self,
        bets: &[i32],
        scores: &[i32],
        carry: i32,
        turn_no: u32,
    ) -> Result<i32, Stop> {
        let given = (bets, scores, carry, turn_no);
        Ok(self.call(Allowance::Move, hooks::Guest::func_turn, given)?.0)
    }

    fn destroy(&mut self) -> Result<(), Stop> {
        self.call(Allowance::Bank, hooks::Guest::func_destroy, ())
    }
}

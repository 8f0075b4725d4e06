//! Combo's hook, and the priced `score` call.

use sutda_rules::Stop;
pub(super) use sutda_rules::combo::Combo;
use sutda_rules::combo::{Player, ScoreTable, TurnStart};
use wasmtime::component::{Linker, WasmStr};

use self::exports::sutda_host::combo::hooks;
use super::{Adapter, Allowance, Interface, Seated, generated_hooks};
use crate::imports::Caller;
use crate::seat::{State, charge};

const FUEL_PER_MILLISECOND: u64 = 1_000_000;
/// The flat price covers a word, or a near miss. Longer text pays for being read.
const FREE_BYTES: usize = 64;

wasmtime::component::bindgen!({
    path: ["../../wit/host.wit", "../../wit/combo.wit"],
    world: "sutda-host:combo/bot",
});

impl Adapter for Combo {
    fn as_player(seated: &mut Seated<Self>) -> &mut Self::Player {
        seated
    }
}

impl Interface for Combo {
    const NAME: &str = sutda_rules::combo::NAME;
    const WIT: &str = include_str!("../../../../wit/combo.wit");
    generated_hooks!(hooks);

    fn link(linker: &mut Linker<State>) -> wasmtime::Result<()> {
        linker.instance("sutda-host:combo/scoring@1.0.0")?.func_wrap("score", score)
    }
}

fn score(mut caller: Caller, (text,): (WasmStr,)) -> wasmtime::Result<(u32,)> {
    let text = text.to_str(&caller)?;
    let (word, extra_bytes) = (text.parse().ok(), text.len().saturating_sub(FREE_BYTES));
    charge(&mut caller, |prices| prices.score + prices.byte * extra_bytes as u64)?;
    let table = caller.data().game.as_ref().and_then(|table| table.downcast_ref::<ScoreTable>());
    Ok((table.zip(word).map_or(0, |(table, word)| table.score(word)),))
}

impl Player for Seated<Combo> {
    fn find_word(&mut self, data: TurnStart, table: &ScoreTable) -> Result<String, Stop> {
        let state = self.bot.seat.state();
        state.game = Some(Box::new(table.clone()));
        let time_ms =
            (state.meter.move_fuel() / FUEL_PER_MILLISECOND).try_into().unwrap_or(u32::MAX);
        let data = hooks::TurnStart { turn: data.turn, time_ms, hidden: data.hidden };
        Ok(self.call(Allowance::Move, hooks::Guest::func_find_word, (data,))?.0)
    }
}

//! The least that wasmtime can do for a game: two instances and 1,202 metered calls, under the
//! product's engine settings, with no rules, no WASI and no limits.

use sutda_sandbox::Prices;
use wasmtime::component::{Component, ComponentExportIndex, Linker};
use wasmtime::{Engine, Store};

use self::exports::sutda_host::sutda::hooks::{
    Action, GameEnd, GameStart, RoundEnd, RoundStart, Rules, Turn, TurnStart, Who,
};

wasmtime::component::bindgen!({ path: ["wit/host.wit", "wit/sutda.wit"], world: "sutda-host:sutda/bot" });

pub struct Loop {
    bot: BotPre<()>,
    start: ComponentExportIndex,
}

fn fuelled(store: &mut Store<()>) -> &mut Store<()> {
    store.set_fuel(100_000_000).unwrap();
    store
}

impl Loop {
    pub fn new(wasm: &[u8]) -> Loop {
        let engine = Engine::new(&sutda_sandbox::pooled_config(2, &Prices::RELEASED[0])).unwrap();
        let component = Component::new(&engine, wasm).unwrap();
        let mut linker = Linker::new(&engine);
        linker.define_unknown_imports_as_traps(&component).unwrap();
        let startup = component.get_export_index(None, "sutda-host:host/startup@1.0.0");
        let start = component.get_export_index(startup.as_ref(), "start").unwrap();
        Loop { bot: BotPre::new(linker.instantiate_pre(&component).unwrap()).unwrap(), start }
    }

    pub fn game(&self) {
        let (my_money, op_money, my_cards, op_card) = (10_000, 10_000, (3, 6), 5);
        let mut seats = [(); 2].map(|()| {
            let mut store = Store::new(self.bot.engine(), ());
            store.set_epoch_deadline(1);
            let instance = self.bot.instance_pre().instantiate(fuelled(&mut store)).unwrap();
            instance
                .get_typed_func::<(), ()>(&mut store, self.start)
                .unwrap()
                .call(&mut store, ())
                .unwrap();
            let hooks = self
                .bot
                .indices
                .load(&mut store, &instance)
                .unwrap()
                .sutda_host_sutda_hooks()
                .clone();
            let data = GameStart { my_money, op_money, rounds: 200, rules: Rules::Classic };
            hooks.call_on_game_start(fuelled(&mut store), data).unwrap();
            (store, hooks)
        });
        for round in 1..=200 {
            for (store, hooks) in &mut seats {
                let data =
                    RoundStart { round, my_money, op_money, my_cards, op_card, who_first: Who::Me };
                hooks.call_on_round_start(fuelled(store), data).unwrap();
            }
            let mut op_turn_result = None;
            for (store, hooks) in &mut seats {
                let data =
                    TurnStart { my_cards, op_card, op_turn_result, my_money, op_money, pot: 1 };
                op_turn_result = Some(hooks.call_on_turn_start(fuelled(store), data).unwrap());
            }
            for (store, hooks) in &mut seats {
                let last_turn_result = Turn { action: Action::Call, money: 1 };
                let data = RoundEnd {
                    win: 1,
                    last_turn_result,
                    who_last: Who::Me,
                    my_money,
                    op_money,
                    my_cards,
                    op_cards: (5, 14),
                };
                hooks.call_on_round_end(fuelled(store), data).unwrap();
            }
        }
        for (store, hooks) in &mut seats {
            hooks.call_on_game_end(fuelled(store), GameEnd { win: 1, my_money, op_money }).unwrap();
        }
    }
}

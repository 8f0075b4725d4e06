//! A plug-in game's bots and its referee, which all take and return JSON.

use std::sync::Arc;

use sutda_rules::plugin::{self, Player, Refereed, RunningReferee};
use sutda_rules::{Conditions, Played, RoundJson, Seed, Stop, Void};

use self::bot::exports::sutda_host::plugin::hooks as bot_hooks;
use self::referee::exports::sutda_host::referee::hooks as referee_hooks;
use super::{Allowance, Detail, Finished, Interface, Occupant, Seated, SeatedBot, generated_hooks};

mod bot {
    wasmtime::component::bindgen!({
        path: ["../../wit/host.wit", "../../wit/plugin.wit"],
        world: "sutda-host:plugin/bot",
    });
}

mod referee {
    wasmtime::component::bindgen!({
        path: ["../../wit/host.wit", "../../wit/referee.wit"],
        world: "sutda-host:referee/referee",
    });
}

pub(super) struct PluginBot;

impl Interface for PluginBot {
    const NAME: &str = plugin::INTERFACE;
    const WIT: &str = include_str!("../../../../wit/plugin.wit");
    generated_hooks!(bot_hooks);
}

impl Player for Seated<PluginBot> {
    fn act(&mut self, view: &str) -> Result<String, Stop> {
        Ok(self.call(Allowance::Move, bot_hooks::Guest::func_act, (view,))?.0)
    }
}

pub(super) struct PluginReferee;

impl Interface for PluginReferee {
    const NAME: &str = plugin::REFEREE_INTERFACE;
    const WIT: &str = include_str!("../../../../wit/referee.wit");
    generated_hooks!(referee_hooks);
}

/// Where a referee's hooks are defined, such as `referee.js:12`.
pub(crate) struct HookPlaces {
    pub file: String,
    pub start: String,
    pub next: String,
}

struct SeatedReferee {
    seated: Seated<PluginReferee>,
    places: Arc<HookPlaces>,
}

impl sutda_rules::Seat for SeatedReferee {
    fn start_up(&mut self) -> Result<(), Stop> {
        self.seated.start_up()
    }
}

impl RunningReferee for SeatedReferee {
    fn call(&mut self, hook: &str, given: &str) -> Result<String, Stop> {
        let hook = match hook {
            plugin::START => referee_hooks::Guest::func_start,
            _ => referee_hooks::Guest::func_next,
        };
        Ok(self.seated.call(Allowance::Move, hook, (given,))?.0)
    }

    fn take_log(&mut self) -> Vec<String> {
        self.seated.bot.seat.state().log.entries.drain(..).map(|entry| entry.text).collect()
    }

    fn place_of(&self, hook: &str) -> String {
        let HookPlaces { file, start, next } = &*self.places;
        match hook {
            plugin::START => start.clone(),
            plugin::NEXT => next.clone(),
            _ => file.clone(),
        }
    }
}

/// All that a plug-in's game has besides its players.
pub(crate) struct Host<'a> {
    /// Seats a fresh instance of the referee.
    pub referee: &'a dyn Fn() -> SeatedBot,
    pub places: &'a Arc<HookPlaces>,
    /// See [`sutda_rules::GameInfo::house_players`].
    pub house: Vec<SeatedBot>,
    /// See [`Refereed::follows`].
    pub follows: Option<&'a [RoundJson]>,
}

pub(crate) fn play(
    conditions: &Conditions,
    seed: &Seed,
    occupants: Vec<Occupant>,
    detail: Detail,
    Host { referee, places, house, follows }: Host,
) -> Result<Finished, Void> {
    let entered = occupants.len();
    let all = occupants.into_iter().chain(house.into_iter().map(Occupant::Bot));
    let mut seats: Vec<_> = all.map(Occupant::<Seated<PluginBot>>::seated).collect();
    let mut players: Vec<_> = seats.iter_mut().map(player).collect();
    let refereed = Refereed {
        game: &conditions.game,
        settings: &conditions.settings,
        new_referee: &|| {
            let seated = Seated { bot: referee(), hooks: None };
            Box::new(SeatedReferee { seated, places: Arc::clone(places) })
        },
        keeps_shows: detail == Detail::RoundsAndLogs,
        follows,
    };
    let mut played = refereed.play(&mut players).map_err(|void| of_the_house(void, entered))?;
    let Played { scores, faults, .. } = &mut played;
    scores.truncate(entered);
    faults.truncate(entered);
    let seats = seats.into_iter().take(entered).map(Occupant::finish).collect();
    Ok(Finished::of(conditions, seed, played, seats, detail, plugin::moves_of))
}

fn player(occupant: &mut Occupant<Seated<PluginBot>>) -> &mut (dyn Player + 'static) {
    match occupant {
        Occupant::Bot(seated) => seated,
        Occupant::Recorded(player) => player,
    }
}

/// A player of the house that is too slow is, like the referee, no entrant's failure.
fn of_the_house(void: Void, entered: usize) -> Void {
    use sutda_rules::VoidCause::{Referee, Watchdog};
    let cause = match void.cause {
        _ if void.seat < entered => return void,
        Watchdog(how) => Referee(format!("the built-in in seat {} {how}", void.seat).into()),
        cause => cause,
    };
    Void { seat: 0, cause, ..void }
}

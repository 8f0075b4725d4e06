//! One adapter for each game, which carries the rules' calls into a component.

mod combo;
mod numfield;
pub(crate) mod plugin;
mod sutda;

use std::any::Any;
use std::sync::Arc;

use serde::Serialize;
use sutda_rules::{
    Conditions, GameInfo, GameResult, Moves, Played, RecordedPlayer, Referee, RoundJson, SeatMoves,
    Seed, Stop, Void,
};
use wasmtime::Store;
use wasmtime::component::{
    ComponentNamedList, Instance, InstancePre, Lift, Linker, Lower, TypedFunc,
};

use crate::seat::{Allowance, Code, Seat, State, Vacated};

pub(crate) static BINDINGS: &[Binding] = &[
    Binding::of_game::<sutda::Sutda>(),
    Binding::of_game::<numfield::Numfield>(),
    Binding::of_game::<combo::Combo>(),
    Binding::of::<plugin::PluginBot>(),
    Binding::of::<plugin::PluginReferee>(),
];

/// One set of hooks that a component can export.
trait Interface: Sized + 'static {
    /// See [`GameInfo::interface`].
    const NAME: &str;
    const WIT: &str;
    /// Where the hooks are in a component.
    type Indices: Send + Sync;
    /// The hooks of one instance.
    type Hooks;

    /// Defines the game's own imports.
    fn link(_linker: &mut Linker<State>) -> wasmtime::Result<()> {
        Ok(())
    }

    fn find_hooks(component: &InstancePre<State>) -> wasmtime::Result<Self::Indices>;

    fn load_hooks(
        indices: &Self::Indices,
        store: &mut Store<State>,
        instance: &Instance,
    ) -> wasmtime::Result<Self::Hooks>;
}

/// A game of the release. It also implements the game's player trait for [`Seated`].
trait Adapter: Interface + Referee {
    fn as_player(seated: &mut Seated<Self>) -> &mut Self::Player;
}

/// The items of [`Interface`] that only name what `bindgen!` made.
macro_rules! generated_hooks {
    ($hooks:ident) => {
        type Indices = $hooks::GuestIndices;
        type Hooks = $hooks::Guest;

        fn find_hooks(
            component: &wasmtime::component::InstancePre<$crate::seat::State>,
        ) -> wasmtime::Result<Self::Indices> {
            $hooks::GuestIndices::new(component)
        }

        fn load_hooks(
            indices: &Self::Indices,
            store: &mut wasmtime::Store<$crate::seat::State>,
            instance: &wasmtime::component::Instance,
        ) -> wasmtime::Result<Self::Hooks> {
            indices.load(store, instance)
        }
    };
}
use generated_hooks;

/// An interface's `Indices`.
pub(crate) type AnyIndices = Arc<dyn Any + Send + Sync>;

/// A bot in its seat, before it has started.
pub(crate) struct SeatedBot {
    pub seat: Seat,
    pub code: Code,
    pub indices: AnyIndices,
}

/// Who plays in a seat.
pub(crate) enum Occupant<Bot = SeatedBot> {
    Bot(Bot),
    Recorded(RecordedPlayer),
}

type PlayFn = fn(&Conditions, &Seed, Vec<Occupant>, Detail) -> Result<Finished, Void>;

/// An [`Interface`] with its types erased.
pub(crate) struct Binding {
    pub interface: &'static str,
    pub wit: &'static str,
    pub link: fn(&mut Linker<State>) -> wasmtime::Result<()>,
    pub find_hooks: fn(&InstancePre<State>) -> wasmtime::Result<AnyIndices>,
    /// `None` where that takes a referee: see [`plugin::play`].
    pub play: Option<PlayFn>,
}

impl Binding {
    const fn of_game<A: Adapter>() -> Binding {
        Binding { play: Some(play::<A>), ..Binding::of::<A>() }
    }

    const fn of<A: Interface>() -> Binding {
        Binding {
            interface: A::NAME,
            wit: A::WIT,
            link: A::link,
            find_hooks: |component| Ok(Arc::new(A::find_hooks(component)?)),
            play: None,
        }
    }
}

pub(crate) fn binding(game: &GameInfo) -> &'static Binding {
    BINDINGS
        .iter()
        .find(|binding| binding.interface == game.interface)
        .expect("every game has an adapter")
}

/// What to keep of a game besides its scores and faults.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Nothing,
    Moves,
    RoundsAndLogs,
}

pub(crate) struct Finished {
    pub result: GameResult,
    pub seats: Vec<Vacated>,
    pub rounds: Vec<RoundJson>,
}

struct Seated<A: Interface> {
    bot: SeatedBot,
    hooks: Option<A::Hooks>,
}

impl<A: Interface> Seated<A> {
    #[inline]
    fn call<'a, Given, Answer>(
        &'a mut self,
        allowance: Allowance,
        hook: impl FnOnce(&'a A::Hooks) -> TypedFunc<Given, Answer>,
        given: Given,
    ) -> Result<Answer, Stop>
    where
        Given: ComponentNamedList + Lower,
        Answer: ComponentNamedList + Lift + 'static,
    {
        let hooks = self.hooks.as_ref().expect("the rules call no seat that failed to start");
        self.bot.seat.call_hook(allowance, hook(hooks), given)
    }
}

impl<A: Interface> sutda_rules::Seat for Seated<A> {
    fn start_up(&mut self) -> Result<(), Stop> {
        let SeatedBot { seat, code, indices } = &mut self.bot;
        let indices = indices.downcast_ref().expect("the bot was admitted for this game");
        let hooks = seat.start(code, |store, instance| A::load_hooks(indices, store, &instance));
        self.hooks = Some(hooks?);
        Ok(())
    }

    fn enter_step(&mut self, round: u32, step: u32) {
        let log = &mut self.bot.seat.state().log;
        log.round = round;
        log.step = step;
    }
}

impl<A: Interface> Occupant<Seated<A>> {
    fn seated(occupant: Occupant) -> Self {
        match occupant {
            Occupant::Bot(bot) => Occupant::Bot(Seated { bot, hooks: None }),
            Occupant::Recorded(player) => Occupant::Recorded(player),
        }
    }

    fn player(&mut self) -> &mut A::Player
    where
        A: Adapter,
    {
        match self {
            Occupant::Bot(seated) => A::as_player(seated),
            Occupant::Recorded(player) => A::recorded_player(player),
        }
    }

    fn finish(self) -> Vacated {
        match self {
            Occupant::Bot(seated) => seated.bot.seat.finish(),
            Occupant::Recorded(_) => Vacated::default(),
        }
    }
}

fn play<A: Adapter>(
    conditions: &Conditions,
    seed: &Seed,
    occupants: Vec<Occupant>,
    detail: Detail,
) -> Result<Finished, Void> {
    let mut seats: Vec<_> = occupants.into_iter().map(Occupant::<Seated<A>>::seated).collect();
    let mut players: Vec<_> = seats.iter_mut().map(Occupant::player).collect();
    let played = A::play(&conditions.settings, seed, &mut players)?;

    let seats = seats.into_iter().map(Occupant::finish).collect();
    Ok(Finished::of(conditions, seed, played, seats, detail, A::moves_of))
}

impl Finished {
    fn of<Round: Serialize>(
        conditions: &Conditions,
        seed: &Seed,
        played: Played<Round>,
        seats: Vec<Vacated>,
        detail: Detail,
        moves_of: fn(&[Round], usize) -> Vec<u64>,
    ) -> Finished {
        let stored = |(seat, Vacated { usage, .. }): (usize, &Vacated)| SeatMoves {
            fuel: usage.fuel,
            is_fuel_partial: usage.is_fuel_partial,
            moves: moves_of(&played.rounds, seat),
        };
        let mut result = GameResult::new(played.scores, played.faults);
        let was_short = |seat: &usize| seats[*seat].usage.was_short_of_fuel(conditions.limits);
        result.short_of_fuel = (0..seats.len()).filter(was_short).collect();
        if detail == Detail::Moves {
            let moves: Vec<_> = seats.iter().enumerate().map(stored).collect();
            result.moves = Some(Moves::pack(seed, &result.faults, &moves));
        }
        let kept = if detail == Detail::RoundsAndLogs { &played.rounds[..] } else { &[] };
        Finished { result, seats, rounds: kept.iter().map(RoundJson::of).collect() }
    }
}

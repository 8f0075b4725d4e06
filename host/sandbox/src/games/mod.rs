//! One adapter for each game, which carries the rules' calls into a component.

mod combo;
mod numfield;
mod sutda;

use std::any::Any;
use std::sync::Arc;

use sutda_rules::{
    Conditions, GameInfo, GameResult, Moves, RecordedPlayer, Referee, RoundJson, SeatMoves, Seed,
    Stop, Void,
};
use wasmtime::Store;
use wasmtime::component::{
    ComponentNamedList, Instance, InstancePre, Lift, Linker, Lower, TypedFunc,
};

use crate::seat::{Allowance, Code, Seat, State, Vacated};

pub(crate) static BINDINGS: &[Binding] = &[
    Binding::of::<sutda::Sutda>(),
    Binding::of::<numfield::Numfield>(),
    Binding::of::<combo::Combo>(),
];

/// What the sandbox must know of a game. The adapter also implements the game's player trait for
/// [`Seated`].
trait Adapter: Referee + Sized + 'static {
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

    fn as_player(seated: &mut Seated<Self>) -> &mut Self::Player;
}

/// The items of [`Adapter`] that only name what `bindgen!` made.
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

        fn as_player(seated: &mut Seated<Self>) -> &mut Self::Player {
            seated
        }
    };
}
use generated_hooks;

/// An adapter's `Indices`.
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

/// An [`Adapter`] with its types erased.
pub(crate) struct Binding {
    game: &'static str,
    pub wit: &'static str,
    pub link: fn(&mut Linker<State>) -> wasmtime::Result<()>,
    pub find_hooks: fn(&InstancePre<State>) -> wasmtime::Result<AnyIndices>,
    pub play: PlayFn,
}

impl Binding {
    const fn of<A: Adapter>() -> Binding {
        Binding {
            game: A::NAME,
            wit: A::WIT,
            link: A::link,
            find_hooks: |component| Ok(Arc::new(A::find_hooks(component)?)),
            play: play::<A>,
        }
    }
}

pub(crate) fn binding(game: &GameInfo) -> &'static Binding {
    BINDINGS.iter().find(|binding| binding.game == game.name).expect("every game has an adapter")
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

struct Seated<A: Adapter> {
    bot: SeatedBot,
    hooks: Option<A::Hooks>,
}

impl<A: Adapter> Seated<A> {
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

impl<A: Adapter> sutda_rules::Seat for Seated<A> {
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

impl<A: Adapter> Occupant<Seated<A>> {
    fn seated(occupant: Occupant) -> Self {
        match occupant {
            Occupant::Bot(bot) => Occupant::Bot(Seated { bot, hooks: None }),
            Occupant::Recorded(player) => Occupant::Recorded(player),
        }
    }

    fn player(&mut self) -> &mut A::Player {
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

    let seats: Vec<_> = seats.into_iter().map(Occupant::finish).collect();
    let moves_of = |(seat, Vacated { usage, .. }): (usize, &Vacated)| SeatMoves {
        fuel: usage.fuel,
        is_fuel_partial: usage.is_fuel_partial,
        moves: A::moves_of(&played.rounds, seat),
    };
    let mut result = GameResult::new(played.scores, played.faults);
    let was_short = |seat: &usize| seats[*seat].usage.was_short_of_fuel(conditions.limits);
    result.short_of_fuel = (0..seats.len()).filter(was_short).collect();
    if detail == Detail::Moves {
        let moves: Vec<_> = seats.iter().enumerate().map(moves_of).collect();
        result.moves = Some(Moves::pack(seed, &result.faults, &moves));
    }
    let kept = if detail == Detail::RoundsAndLogs { &played.rounds[..] } else { &[] };
    Ok(Finished { result, seats, rounds: kept.iter().map(RoundJson::of).collect() })
}

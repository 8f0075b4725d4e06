//! The course of a plug-in game: views go from the referee to the players, and moves come back.

use std::ops::Range;

use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::moves::{self, size};
use super::step::{Outcome, Step};
use super::{ACT, Evidence, NEXT, RefereeFailure, Round, START, SeatEvidence};
use crate::seats::illegal;
use crate::{
    Allowed, Failure, GameInfo, Played, RoundJson, START_UP, Seat, Settings, Stop, Void, VoidCause,
    quantity, text,
};

/// After this many sets of moves, a game is taken to be endless.
pub const MAX_STEPS: usize = 10_000;
/// Of all that a game shows, since a record holds it.
const MAX_SHOWN_BYTES: usize = 16 << 20;
const LAST_WORDS: usize = 5;
const MAX_QUOTED_BYTES: usize = 300;

type Seats<'a, 'p> = crate::seats::Seats<'a, 'p, dyn Player>;

/// One seat of a plug-in game.
pub trait Player: Seat {
    /// Chooses a move. Both are JSON, but nothing has checked the move.
    fn act(&mut self, view: &str) -> Result<String, Stop>;
}

/// One instance of a game's referee.
pub trait RunningReferee: Seat {
    /// Calls [`START`] or [`NEXT`]. Both texts are JSON, but nothing has checked the step.
    fn call(&mut self, hook: &str, given: &str) -> Result<String, Stop>;
    /// What it has printed since this was last asked.
    fn take_log(&mut self) -> Vec<String>;
    /// Where the hook is defined, such as `referee.js:12`.
    fn place_of(&self, hook: &str) -> String;
}

/// One game that is about to be played.
pub struct Refereed<'a> {
    /// It must be a plug-in.
    pub game: &'a GameInfo,
    /// Every setting of the game.
    pub settings: &'a Settings,
    /// Each that it makes has the same random numbers.
    pub new_referee: &'a dyn Fn() -> Box<dyn RunningReferee + 'a>,
    /// Otherwise the rounds have only their moves.
    pub keeps_shows: bool,
    /// With these, the game stops at the first moves that differ from theirs, with scores of 0.
    pub follows: Option<&'a [RoundJson]>,
}

/// What the game has come to, over all its tables.
struct Course<'a, 'p> {
    seats: Seats<'a, 'p>,
    rounds: Vec<Round>,
    /// By seat.
    move_bytes: Vec<usize>,
    was_asked: Vec<bool>,
}

/// One referee and the seats that it knows of.
struct Table<'a> {
    referee: Box<dyn RunningReferee + 'a>,
    seats: Range<usize>,
    shown_bytes: usize,
    /// What it has printed, and no round holds yet.
    log: Vec<String>,
}

impl Refereed<'_> {
    /// Plays the game. A seat that has faulted ends below all that have not, whatever the referee says.
    ///
    /// # Errors
    /// [`VoidCause::Referee`] if the referee fails, and otherwise as in any game.
    pub fn play(&self, players: &mut [&mut (dyn Player + 'static)]) -> Result<Played<Round>, Void> {
        let count = players.len();
        let mut course = Course {
            seats: Seats::open(players)?,
            rounds: Vec::new(),
            move_bytes: vec![0; count],
            was_asked: vec![false; count],
        };
        let is_solo = self.game.plugin.as_ref().is_some_and(|plugin| plugin.is_solo);
        let table_size = if is_solo { 1 } else { count };
        let mut scores = Vec::new();
        for first in (0..count).step_by(table_size) {
            match self.play_table(&mut course, first..first + table_size)? {
                Some(more) => scores.extend(more),
                None => return Ok(course.seats.finish(vec![0; count], course.rounds)),
            }
        }
        let scores = with_faults_last(&scores, &course.seats);
        Ok(course.seats.finish(scores, course.rounds))
    }

    /// `None` if it has left the rounds that it follows.
    fn play_table(
        &self,
        course: &mut Course,
        seats: Range<usize>,
    ) -> Result<Option<Vec<Option<i64>>>, Void> {
        let setup = json!({"seats": seats.len(), "settings": self.plain_settings()});
        let referee = (self.new_referee)();
        let mut table = Table { referee, seats, shown_bytes: 0, log: Vec::new() };
        table.referee.start_up().map_err(|stop| table.stopped(course, START_UP, stop))?;
        let mut step = table.step(course, START, &setup.to_string())?;
        let mut opening = step.show.take().filter(|_| self.keeps_shows);
        for _ in 0..MAX_STEPS {
            let Outcome::Ask(views) = &step.outcome else { break };
            let moves = course.ask(table.seats.start, views)?;
            let given = serde_json::to_string(&moves[table.seats.clone()]).expect("they are JSON");
            let is_astray = self.is_astray(course.rounds.len(), &moves);
            course.rounds.push(Round {
                opening: opening.take(),
                moves,
                log: Vec::new(),
                show: None,
            });
            if is_astray {
                return Ok(None);
            }
            step = table.step(course, NEXT, &given)?;
            let round = course.rounds.last_mut().expect("it has just been added");
            round.log = std::mem::take(&mut table.log);
            round.show = step.show.take().filter(|_| self.keeps_shows);
        }
        match step.outcome {
            Outcome::Scores(scores) => Ok(Some(scores)),
            Outcome::Ask(views) => Err(table.endless(course, &views)),
        }
    }

    fn plain_settings(&self) -> Map<String, Value> {
        let is_switch = |name: &str| {
            let mut settings = self.game.settings.iter();
            settings.any(|it| it.name == name && Allowed::is_switch(&it.allowed))
        };
        let plain = |(name, value)| match is_switch(name) {
            true => (name.to_owned(), self.settings.is(name, "true").into()),
            false => (name.to_owned(), json!(value)),
        };
        self.settings.iter().map(plain).collect()
    }

    fn is_astray(&self, round: usize, moves: &[Option<Box<RawValue>>]) -> bool {
        self.follows.is_some_and(|rounds| {
            let recorded = rounds.get(round).and_then(|json| json.parse::<Value>().ok());
            recorded.is_none_or(|recorded| recorded["moves"] != json!(moves))
        })
    }
}

impl Course<'_, '_> {
    /// Begins a round. `views` start at the seat `first`, and the moves are those of every seat.
    fn ask(
        &mut self,
        first: usize,
        views: &[Option<String>],
    ) -> Result<Vec<Option<Box<RawValue>>>, Void> {
        self.seats.enter_round(self.rounds.len() as u32 + 1);
        let mut moves = vec![None; self.seats.count()];
        for (seat, view) in (first..).zip(views) {
            let Some(view) = view else { continue };
            self.was_asked[seat] = true;
            if !self.seats.has_faulted(seat) {
                let spent = &mut self.move_bytes[seat];
                moves[seat] = self
                    .seats
                    .ask(seat, ACT, |player| moves::checked(&player.act(view)?, spent))?;
            }
        }
        Ok(moves)
    }

    fn evidence(&self, failure: &Failure) -> Evidence {
        let (earlier, last) = self.rounds.split_at(self.rounds.len().saturating_sub(1));
        let seat = |seat: usize| {
            let move_in = |round: &Round| round.moves[seat].as_ref().map(|json| json!(json));
            SeatEvidence {
                earlier_moves: earlier.iter().filter_map(move_in).collect(),
                last_move: last.first().and_then(move_in),
                has_faulted: self.seats.has_faulted(seat),
            }
        };
        let seats = (0..self.seats.count()).map(seat).collect();
        Evidence { place: Some((failure.kind, failure.line)), seats }
    }
}

impl Table<'_> {
    /// Calls the referee, checks its step, and has those forfeit whose moves it calls illegal.
    fn step(&mut self, course: &mut Course, hook: &str, given: &str) -> Result<Step, Void> {
        let answer = self.referee.call(hook, given);
        self.log.extend(self.referee.take_log());
        let step = answer.and_then(|json| {
            let step = Step::parse(&json, self.seats.len());
            step.and_then(|step| self.apply(course, step))
                .map_err(|why| illegal(format!("returned a step that {why}")))
        });
        step.map_err(|mut stop| {
            if let Stop::Failed(failure) = &mut stop {
                let given = text::shortened(given, MAX_QUOTED_BYTES);
                failure.message += &format!("\nIt was given {given}");
            }
            self.stopped(course, hook, stop)
        })
    }

    fn apply(&mut self, course: &mut Course, step: Step) -> Result<Step, String> {
        self.shown_bytes += step.show.as_ref().map_or(0, |show| show.bytes());
        if self.shown_bytes > MAX_SHOWN_BYTES {
            return Err(format!("brings all that it has shown to over {}", size(MAX_SHOWN_BYTES)));
        }
        for (place, seat) in self.seats.clone().enumerate() {
            let reason = step.illegal.get(place).and_then(Option::as_ref);
            if let Some(reason) = reason.filter(|_| !course.seats.has_faulted(seat)) {
                if !course.was_asked[seat] {
                    return Err(format!(
                        "calls a move of seat {place} illegal, which has made none"
                    ));
                }
                course.seats.forfeit(seat, ACT, reason);
            }
            if let Outcome::Scores(scores) = &step.outcome
                && scores[place].is_none()
                && !course.seats.has_faulted(seat)
            {
                return Err(format!("has no score for seat {place}: it is null, or NaN"));
            }
        }
        Ok(step)
    }

    fn endless(&self, course: &Course, views: &[Option<String>]) -> Void {
        let steps = quantity::count(MAX_STEPS as u64);
        let mut why = format!("has given no scores after {steps} steps, the limit");
        let is_in_vain = |place: &usize| {
            views[*place].is_some() && course.seats.has_faulted(self.seats.start + place)
        };
        if let Some(place) = (0..views.len()).find(is_in_vain) {
            why += &format!(". It still asks seat {place}, which has faulted and gives only null");
        }
        self.stopped(course, NEXT, illegal(why))
    }

    fn stopped(&self, course: &Course, hook: &str, stop: Stop) -> Void {
        let place = || self.referee.place_of(hook);
        let cause = match stop {
            Stop::Void(VoidCause::Watchdog(how)) => {
                VoidCause::Referee(format!("{}: {how}", place()).into())
            }
            Stop::Void(cause) => cause,
            Stop::Failed(failure) => {
                let evidence = Box::new(course.evidence(&failure));
                let mut message = match failure.line {
                    Some(_) => failure.message,
                    None => format!("{}: {}", place(), failure.message),
                };
                for line in &self.log[self.log.len().saturating_sub(LAST_WORDS)..] {
                    message += &format!("\nIt printed {}", text::shortened(line, MAX_QUOTED_BYTES));
                }
                VoidCause::Referee(RefereeFailure { message, evidence })
            }
        };
        Void { seat: 0, hook: hook.to_owned(), round: course.rounds.len() as u32, cause }
    }
}

fn with_faults_last(scores: &[Option<i64>], seats: &Seats) -> Vec<i64> {
    let sound = (0..scores.len()).filter(|&seat| !seats.has_faulted(seat));
    let below_all = sound.filter_map(|seat| scores[seat]).min().map(|lowest| lowest - 1);
    let score = |(seat, &score): (usize, &Option<i64>)| match seats.has_faulted(seat) {
        true => score.into_iter().chain(below_all).min(),
        false => score,
    };
    scores.iter().enumerate().map(|seat| score(seat).unwrap_or(0)).collect()
}

//! A game of Sutda in which a person has the first seat.
//!
//! Between moves it is only a seed and the person's moves so far. Each request plays it again from the
//! start, up to the person's next turn, so a game that waits holds no thread and no instance.

use serde::Serialize;
use sutda_rules::sutda::{self, Action, Betting, Round, Rules, SeatTurn, Sutda, Turn};
use sutda_rules::{Conditions, Record, Seed, Settings};
use sutda_sandbox::{GameRequest, Sandbox};
use utoipa::ToSchema;

use crate::error::{Error, Result};
use crate::pool::Cancel;
use crate::practice::{SeatedBot, void_error};

const PERSON: usize = 0;
const BOT: usize = 1;
const PERSONS_NAME: &str = "The human";
const MAX_MOVES: usize = 1000;

#[derive(Clone)]
pub struct HandGame {
    pub conditions: Conditions,
    seed: Seed,
    moves: Vec<Turn>,
    has_given_up: bool,
    /// As it stands at the person's turn. `None` before the first deal and after the end.
    betting: Option<Betting>,
}

/// All that the person may know. It is made anew from the record, and copies no hidden field of it.
#[derive(Serialize, ToSchema)]
pub struct HandView {
    opponent: String,
    #[schema(value_type = Object)]
    settings: Settings,
    /// So far. Unless the game is over, the last is being played.
    rounds: Vec<SeenRound>,
    /// Null once the game is over.
    choice: Option<Choice>,
    /// Null until the game is over. It is as from `play --json`, with the seed and every card.
    #[schema(value_type = Option<Object>)]
    record: Option<Record>,
}

/// The person is seat 0.
#[derive(Serialize, ToSchema)]
pub struct SeenRound {
    #[schema(value_type = Vec<u8>)]
    my_cards: [u8; 2],
    op_card: u8,
    /// Null unless a call has shown it.
    op_hidden_card: Option<u8>,
    #[schema(value_type = Vec<Object>)]
    turns: Vec<SeatTurn>,
    /// Null while it is being played.
    winner: Option<usize>,
    /// What each seat holds after it, or now outside the pot.
    #[schema(value_type = Vec<u32>)]
    money: [u32; 2],
}

/// What the person may do now. Dying is always allowed.
#[derive(Serialize, ToSchema)]
pub struct Choice {
    /// The move's number, from 0, which must be sent with it.
    number: usize,
    /// What a call costs. Null if there is nothing to call, or too much.
    call: Option<u32>,
    /// The least and the most that a raise can be, if there is any.
    #[schema(value_type = Option<Vec<u32>>)]
    raise: Option<[u32; 2]>,
    /// How many of the 17 unseen cards would leave the opponent with the worse hand.
    wins: u8,
}

impl HandGame {
    pub fn new(conditions: Conditions) -> HandGame {
        let seed = sutda_league::random_seed();
        HandGame { conditions, seed, moves: Vec::new(), has_given_up: false, betting: None }
    }

    /// A move that the rules refuse changes nothing: a slip of the hand forfeits no game. Without
    /// `money`, a call or a die pays what it must.
    pub fn add_move(&mut self, number: usize, action: Action, money: Option<u32>) -> Result<()> {
        let mut betting = self.betting_at(number)?;
        let money = match (action, money) {
            (_, Some(money)) => money,
            (Action::Raise, None) => return Err(Error::invalid("a raise needs its `money`")),
            (Action::Call, None) => betting.standing().unwrap_or(0),
            (Action::Die, None) => Turn::DIE.money,
        };
        let turn = Turn { action, money };
        betting
            .play(turn)
            .map_err(|why| Error::Invalid(format!("that move is not allowed: you {why}")))?;
        self.moves.push(turn);
        Ok(())
    }

    pub fn give_up(&mut self, number: usize) -> Result<()> {
        self.betting_at(number)?;
        self.has_given_up = true;
        Ok(())
    }

    /// A second click, or a second tab, must not answer a hand that its sender has not seen.
    fn betting_at(&self, number: usize) -> Result<Betting> {
        match self.betting {
            Some(betting) if number == self.moves.len() => Ok(betting),
            Some(_) => {
                Err(Error::Conflict("the game has moved on since you last saw it".to_owned()))
            }
            None => Err(Error::Conflict("the game is over".to_owned())),
        }
    }

    /// Plays up to the person's next turn, or to the end.
    pub fn advance(
        &mut self,
        sandbox: &Sandbox,
        opponent: &SeatedBot,
        cancel: &Cancel,
    ) -> Result<HandView> {
        let seats = [(PERSONS_NAME, &opponent.bot), (&*opponent.name, &opponent.bot)];
        let request = GameRequest {
            conditions: &self.conditions,
            seed: &self.seed,
            seats: &seats,
            cancel: Some(cancel),
        };
        let person = |seat| (seat == PERSON).then(|| sutda::player_so_far(&self.moves));
        let mut record = sandbox
            .record_with(&request, person)
            .map_err(|void| void_error(&void, &opponent.name))?;
        record.players[PERSON].sha256.clear();

        let rounds = record.rounds_of::<Sutda>().map_err(Error::internal)?;
        let is_asked = record.players[PERSON].fault.is_some();
        let may_go_on = !self.has_given_up && self.moves.len() < MAX_MOVES;
        self.betting = (is_asked && may_go_on).then(|| self.betting_in_last(&rounds));
        // With no coin left to die with, there is no move to wait for.
        self.betting.take_if(|betting| betting.money()[PERSON] == 0);

        let mut seen: Vec<_> = rounds.iter().map(SeenRound::of).collect();
        if let Some((round, betting)) = seen.last_mut().zip(self.betting) {
            round.money = betting.money();
        }
        let choice =
            self.betting.zip(rounds.last()).map(|(betting, round)| self.choice(betting, round));
        Ok(HandView {
            opponent: opponent.name.clone(),
            settings: self.conditions.settings.clone(),
            rounds: seen,
            record: choice
                .is_none()
                .then(|| record.seen_by(|seat| seat == PERSON || opponent.shows_log)),
            choice,
        })
    }

    fn betting_in_last(&self, rounds: &[Round]) -> Betting {
        let (last, earlier) = rounds.split_last().expect("a move is asked for in a round");
        let settings = &self.conditions.settings;
        let money = earlier.last().map_or([settings.number(sutda::MONEY); 2], |round| round.money);
        let mut betting = Betting::new(Rules::of(settings), money, last.first);
        for turn in &last.turns {
            betting.play(turn.turn()).expect("a round has only legal moves");
        }
        betting
    }

    fn choice(&self, betting: Betting, round: &Round) -> Choice {
        let money = betting.money();
        let least = betting.standing().unwrap_or(0) + 1;
        let most = match Rules::of(&self.conditions.settings) {
            Rules::Classic => money[PERSON],
            Rules::TableStakes => money[PERSON].min(money[BOT]),
        };
        Choice {
            number: self.moves.len(),
            call: betting.standing().filter(|&bet| bet <= money[PERSON]),
            raise: (least <= most).then_some([least, most]),
            wins: round.cards[PERSON].wins_against(round.cards[BOT].open()),
        }
    }
}

impl SeenRound {
    fn of(round: &Round) -> SeenRound {
        let is_shown = round.turns.last().is_some_and(|turn| turn.action == Action::Call);
        let [mine, theirs] = round.cards;
        SeenRound {
            my_cards: mine.numbers().into(),
            op_card: theirs.open().number(),
            op_hidden_card: is_shown.then(|| theirs.hidden().number()),
            turns: round.turns.to_vec(),
            winner: round.winner,
            money: round.money,
        }
    }
}

//! A finished round from the analysed bot's side, with the money as it stood at each move.

use sutda_cards::{Hand, UNSEEN_CARDS};
use sutda_rules::sutda::{Action, Betting, ImpossibleRound, Round, Rules, Turn};

pub struct View {
    pub hand: Hand,
    pub op_hand: Hand,
    /// How many of the opponent's possible hands the bot's hand beats.
    pub wins: u8,
    /// The same from the opponent's side.
    pub op_wins: u8,
    pub won: bool,
    /// Coins gained in the round.
    pub result: i64,
    pub moves: Vec<Move>,
    pub rules: Rules,
}

/// A move, and what stood before it.
#[derive(Clone, Copy)]
pub struct Move {
    pub mine: bool,
    pub turn: Turn,
    pub standing: Option<u32>,
    pub pot: u32,
    pub my_money: u32,
    pub op_money: u32,
}

impl View {
    /// Plays `round` again from `money`.
    pub fn of(
        round: &Round,
        seat: usize,
        rules: Rules,
        money: [u32; 2],
    ) -> Result<View, ImpossibleRound> {
        let mut betting = Betting::new(rules, money, round.first);
        let mut moves = Vec::with_capacity(round.turns.len());
        for turn in &round.turns {
            moves.push(Move {
                mine: turn.seat == seat,
                turn: turn.turn(),
                standing: betting.standing(),
                pot: betting.pot(),
                my_money: betting.money()[seat],
                op_money: betting.money()[1 - seat],
            });
            betting
                .play(turn.turn())
                .map_err(|why| ImpossibleRound::IllegalMove(turn.seat, why))?;
        }
        if round.winner.map(|winner| betting.paid_out(winner)) != Some(round.money) {
            return Err(ImpossibleRound::WrongMoney);
        }
        let (hand, op_hand) = (round.cards[seat], round.cards[1 - seat]);
        Ok(View {
            hand,
            op_hand,
            wins: hand.wins_against(op_hand.open()),
            op_wins: op_hand.wins_against(hand.open()),
            won: round.winner == Some(seat),
            result: i64::from(round.money[seat]) - i64::from(money[seat]),
            moves,
            rules,
        })
    }

    /// Whether the bot holds the better hand, which it cannot always know.
    pub fn ahead(&self) -> bool {
        self.hand.beats(self.op_hand)
    }

    pub fn cannot_lose(&self) -> bool {
        self.wins == UNSEEN_CARDS
    }

    pub fn died(&self) -> bool {
        self.moves.last().is_some_and(|last| last.mine && last.turn.action == Action::Die)
    }

    pub fn largest_bet_faced(&self) -> Option<u32> {
        self.moves.iter().filter(|step| step.mine).filter_map(|step| step.standing).max()
    }

    /// Tells of one of the bot's moves.
    pub fn describe(&self, step: &Move) -> String {
        let Turn { action, money } = step.turn;
        let deed = match (action, step.standing) {
            (Action::Die, None) => "died when opening".to_owned(),
            (Action::Die, Some(bet)) => format!("died to a bet of {bet}"),
            (Action::Call, _) => format!("called {money}"),
            (Action::Raise, None) => format!("opened with {money}"),
            (Action::Raise, Some(_)) => format!("raised to {money}"),
        };
        let (open, hidden) = self.hand.numbers();
        format!(
            "held {open} and {hidden} ({}, beats {} of {UNSEEN_CARDS}) against an open {} and \
             {deed}; the opponent had {}",
            self.hand,
            self.wins,
            self.op_hand.open(),
            self.op_hand,
        )
    }
}

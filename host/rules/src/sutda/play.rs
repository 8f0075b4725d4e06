//! The course of a Sutda game.

use sutda_cards::Hand;

use super::{
    Action, Betting, GameEnd, GameStart, MONEY, Player, ROUNDS, Round, RoundEnd, RoundStart, Rules,
    SeatTurn, Turn, TurnStart, Turns, Who,
};
use crate::seats::illegal;
use crate::{Dice, Played, Seed, Settings, Void};

type Seats<'a, 'p> = crate::seats::Seats<'a, 'p, dyn Player>;

pub(super) fn game(
    settings: &Settings,
    seed: &Seed,
    players: &mut [&mut (dyn Player + 'static)],
) -> Result<Played<Round>, Void> {
    let (stake, last_round, rules) =
        (settings.number(MONEY), settings.number(ROUNDS), Rules::of(settings));
    let mut dice = seed.deals();
    let mut money = [stake; 2];
    let mut rounds = Vec::with_capacity(last_round.min(1000) as usize);

    let mut seats = Seats::open(players)?;
    if !seats.anyone_faulted() {
        let data = GameStart { my_money: stake, op_money: stake, rounds: last_round, rules };
        seats.tell_all("onGameStart", |_, player| player.on_game_start(data))?;
    }
    for number in 1..=last_round {
        if seats.anyone_faulted() || money.contains(&0) {
            break;
        }
        let first = (number as usize - 1) % 2;
        let round = round(&mut seats, number, deal(&mut dice), Betting::new(rules, money, first))?;
        money = round.money;
        rounds.push(round);
    }

    let money = after_forfeits(&seats, money);
    seats.dismiss_all("onGameEnd", |seat, player| {
        let (my_money, op_money) = (money[seat], money[1 - seat]);
        player.on_game_end(GameEnd { result: my_money.cmp(&op_money), my_money, op_money })
    })?;
    Ok(seats.finish(money.map(i64::from).to_vec(), rounds))
}

fn deal(dice: &mut Dice) -> [Hand; 2] {
    let mut deck: [u8; 20] = std::array::from_fn(|index| index as u8 + 1);
    let cards = dice.draw(&mut deck, 4);
    [0, 2].map(|at| {
        Hand::from_numbers(cards[at], cards[at + 1]).expect("a deck holds different cards")
    })
}

fn round(
    seats: &mut Seats,
    number: u32,
    cards: [Hand; 2],
    mut betting: Betting,
) -> Result<Round, Void> {
    let (first, before) = (betting.to_move(), betting.money());
    seats.enter_round(number);
    seats.tell_all("onRoundStart", |seat, player| {
        player.on_round_start(RoundStart {
            round: number,
            my_money: before[seat],
            op_money: before[1 - seat],
            my_cards: cards[seat],
            op_card: cards[1 - seat].open(),
            who_first: Who::of(first, seat),
        })
    })?;

    let mut turns = Turns::new();
    let Some(last) = bet(seats, cards, &mut betting, &mut turns)? else {
        return Ok(Round {
            first,
            cards,
            turns,
            winner: None,
            money: after_forfeits(seats, before),
        });
    };
    let shown = last.action == Action::Call;
    let winner = if shown { usize::from(cards[1].beats(cards[0])) } else { 1 - last.seat };
    let money = betting.paid_out(winner);

    seats.tell_all("onRoundEnd", |seat, player| {
        player.on_round_end(RoundEnd {
            won: seat == winner,
            last_turn_result: last.turn(),
            who_last: Who::of(last.seat, seat),
            my_money: money[seat],
            op_money: money[1 - seat],
            my_cards: cards[seat],
            op_card: cards[1 - seat].open(),
            op_hidden_card: shown.then(|| cards[1 - seat].hidden()),
        })
    })?;
    Ok(Round { first, cards, turns, winner: Some(winner), money })
}

/// Takes turns up to a call or a die, which it returns. `None` means that a fault came first.
fn bet(
    seats: &mut Seats,
    cards: [Hand; 2],
    betting: &mut Betting,
    turns: &mut Turns,
) -> Result<Option<SeatTurn>, Void> {
    while !seats.anyone_faulted() {
        let (seat, money) = (betting.to_move(), betting.money());
        let data = TurnStart {
            my_cards: cards[seat],
            op_card: cards[1 - seat].open(),
            op_turn_result: betting.standing().map(Turn::raise),
            my_money: money[seat],
            op_money: money[1 - seat],
            pot: betting.pot(),
        };
        let played = seats.ask(seat, "onTurnStart", |player| {
            betting.play(player.on_turn_start(data)?).map_err(illegal)
        })?;
        seats.end_step();
        if let Some(Turn { action, money }) = played {
            let turn = SeatTurn { seat, action, money };
            turns.push(turn);
            if action != Action::Raise {
                return Ok(Some(turn));
            }
        }
    }
    Ok(None)
}

fn after_forfeits(seats: &Seats, money: [u32; 2]) -> [u32; 2] {
    let all = money[0] + money[1];
    match [0, 1].map(|seat| seats.has_faulted(seat)) {
        [false, false] => money,
        [true, false] => [0, all],
        [false, true] => [all, 0],
        [true, true] => [all / 2; 2],
    }
}
